#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/ide/definitions.hpp"
#include "core/sema/locals.hpp"

namespace core {

/// What a name means. It outlives the reading that it came from, so it can be looked for in other shaders.
struct Referent {
  std::string name;
  Path path;
  SourceOffset offset = 0;  // of the name in its declaration
  bool is_macro = false;

  bool operator==(const Referent&) const = default;
};

struct NameUse {
  SourceRange range;
  Referent referent;
  bool is_local = false;  // a parameter or a variable of a function, which no other shader can name
};

/// Joins the names in one shader to their declarations. It never type-checks, so overloads that take as many
/// arguments all count, and a name that it cannot follow has no answer. It refers to `declarations`.
class NameIndex {
 public:
  explicit NameIndex(const Declarations& declarations);

  /// The declarations of the name at `offset`, or just before it.
  std::vector<SourceRange> definitions_at(const SourceFile& file, SourceOffset offset);
  std::vector<Referent> referents_at(const SourceFile& file, SourceOffset offset);
  /// Every place in any of the shader's files where it is written, in its declaration too.
  std::vector<SourceRange> occurrences_of(const Referent& referent);
  /// Every name in `file` that leads to a declaration, once for each that it leads to.
  std::vector<NameUse> names_in(const SourceFile& file);

 private:
  using Ranges = std::vector<SourceRange>;
  struct Meaning {
    std::string_view name;
    Ranges definitions;
    bool is_macro = false;
  };

  Meaning meaning_at(const SourceFile& file, SourceOffset offset);
  Ranges resolve(TokenIndex at);
  [[nodiscard]] Ranges member_of(const Type& owner, TokenIndex at) const;
  [[nodiscard]] Ranges look_up(const std::string& name, const std::string& scope, TokenIndex at) const;
  [[nodiscard]] bool is_label(TokenIndex at, const Function* function) const;
  [[nodiscard]] bool is_being_declared(TokenIndex at, const std::string& scope) const;
  [[nodiscard]] TypeRef struct_ending_at(TokenIndex last) const;
  [[nodiscard]] const Function* function_at(TokenIndex at) const;
  [[nodiscard]] std::string scope_at(TokenIndex at) const;
  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }

  const Declarations* source_;
  Definitions definitions_;
  Symbols::Table<std::vector<std::size_t>> by_name_;  // qualified; indices into `definitions_.all`
  std::multimap<std::pair<const SourceFile*, SourceOffset>, std::size_t> by_place_;
  std::map<const Function*, Locals> locals_;
};

}  // namespace core
