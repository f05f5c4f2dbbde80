#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/syntax/parse.hpp"

namespace core {

/// What the parser has seen declared in the braces that it is in.
class NamesInScope {
 public:
  /// What is added while it lives goes out of scope with it.
  class Inner {
   public:
    explicit Inner(NamesInScope& names) : names_(&names), outer_(names.entries_.size()) {}
    ~Inner() { names_->keep_first(outer_); }
    Inner(const Inner&) = delete;
    Inner& operator=(const Inner&) = delete;

   private:
    NamesInScope* names_;
    std::size_t outer_;
  };

  void add(std::string_view name, Denotes meaning);
  /// For a scope with names that are declared out of the parser's sight. They may hide any from before.
  void add_unseen();
  /// Empty when nothing here has the name or may have it.
  [[nodiscard]] std::optional<Denotes> find(std::string_view name) const;

 private:
  struct Entry {
    std::string_view name;  // empty for the unseen ones
    Denotes meaning = Denotes::unknown;
    std::size_t hidden = 0;  // the namesake before it
  };

  void push(std::string_view name, Denotes meaning);
  void keep_first(std::size_t count);
  [[nodiscard]] std::size_t nearest(std::string_view name) const;

  // Positions count from 1, and 0 is none.
  std::vector<Entry> entries_;
  std::unordered_map<std::string_view, std::size_t> nearest_;
};

}  // namespace core
