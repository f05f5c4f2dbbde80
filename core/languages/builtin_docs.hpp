// Our own line on each built-in, and where its reference is. docs/builtins.md has the notation.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/sema/symbols.hpp"

namespace core {

struct BuiltinDoc {
  std::string_view text;
  std::string_view parameters;  // for a language whose declarations name none
  std::string_view link;        // it may have `{name}` or `{lower}` in it
  std::string_view page;        // stands in the link for the name, if it is not empty

  [[nodiscard]] std::string link_for(std::string_view key) const;
  /// For the overload that has `count` parameters, the first of them of type `first_type`. Else none.
  [[nodiscard]] std::vector<std::string_view> parameter_names(std::size_t count,
                                                              std::string_view first_type) const;
};

class BuiltinDocs {
 public:
  /// `text` and `fallback` must outlive it.
  explicit BuiltinDocs(std::string_view text, const BuiltinDocs* fallback = nullptr);

  /// Its name, after that of its type or namespace if it has one: `lerp` or `RayQuery::Proceed`.
  [[nodiscard]] static std::string key_of(const SymbolTable& symbols, SymbolId id);
  /// Null when no line has that key, or a pattern that it fits.
  [[nodiscard]] const BuiltinDoc* find(std::string_view key) const;

  /// Each name and pattern that it has a line for, without the fallback's.
  [[nodiscard]] std::vector<std::string_view> keys() const;
  [[nodiscard]] static bool matches(std::string_view pattern, std::string_view key);

 private:
  std::unordered_map<std::string_view, BuiltinDoc> by_name_;
  std::vector<std::pair<std::string_view, BuiltinDoc>> by_pattern_;
  const BuiltinDocs* fallback_;
};

}  // namespace core
