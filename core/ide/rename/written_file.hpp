// A file as it is written, before any build has chosen among its branches or expanded its macros.
#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/model/shader_kind.hpp"
#include "core/model/text_edit.hpp"
#include "core/syntax/lexer.hpp"

namespace core::renaming {

inline bool holds(const SourceRange& outer, const SourceRange& inner) {
  return outer.contains(*inner.file, inner.begin);
}

/// From an `#if` to its `#endif`.
struct IfSection {
  struct Branch {
    Tokens directive;
    SourceRange text;  // after the directive
  };

  std::vector<Branch> branches;
  SourceRange range;
  std::string_view guarded_macro;  // of `#ifndef X` and `#define X`, or empty

  [[nodiscard]] bool has_else() const { return branches.back().directive[1].is("else"); }
};

/// One branch. That after the last stands for taking none.
struct Choice {
  const IfSection* section = nullptr;
  std::size_t branch = 0;

  bool operator==(const Choice&) const = default;

  [[nodiscard]] bool is_for_cpp() const;
  /// Whether it is under `#if 0`, or after `#if 1`.
  [[nodiscard]] bool is_switched_off() const;
  /// Whether the conditions are spelled alike, as far as the earlier of the two branches.
  [[nodiscard]] bool has_conditions_of(const Choice& other) const;
  /// Whether no build takes both.
  [[nodiscard]] bool excludes(const Choice& other) const {
    return branch != other.branch && has_conditions_of(other);
  }
  /// Makes the directives take it whatever is defined. The edits move no byte.
  [[nodiscard]] std::vector<TextEdit> forcing_edits() const;
  /// Changes `defines` to those of a build that would take it, so that the other sections which test the same
  /// macros go along. It is a guess, and leaves the macros in `except` alone.
  void assume(std::vector<Define>& defines, std::span<const std::string_view> except) const;
};

enum class Role : std::uint8_t {
  code,
  macro_name,  // after `#define`
  macro_parameter,
  macro_body,
  condition,  // where only a macro can be meant: after `#if`, `#undef`, `#include` and their kin
  pragma,
};

/// What stands before a name.
enum class Prefix : std::uint8_t { none, dot, scope };
Prefix prefix_at(Tokens tokens, TokenIndex at);

/// The name that a token is. An attribute may give a function's in quotes. Empty for any other token.
std::string_view name_at(Tokens tokens, TokenIndex at);

struct Mention {
  SourceRange range;
  Role role = Role::code;
  Prefix prefix = Prefix::none;
  Tokens line;
};

class WrittenFile {
 public:
  explicit WrittenFile(LexedRef lexed);
  WrittenFile(const WrittenFile&) = delete;
  WrittenFile& operator=(const WrittenFile&) = delete;

  [[nodiscard]] const FileRef& file() const { return lexed_->file; }
  [[nodiscard]] Tokens tokens() const { return lexed_->tokens; }
  [[nodiscard]] const std::vector<Tokens>& lines() const { return lines_; }
  [[nodiscard]] const std::deque<IfSection>& sections() const { return sections_; }

  /// In any branch, but not in comments, in the names of included files or in the text of an `#error`.
  [[nodiscard]] std::vector<Mention> mentions_of(std::string_view name) const;
  /// The branches that hold `offset`, from the outermost.
  [[nodiscard]] std::vector<Choice> choices_at(SourceOffset offset) const;

  /// A name that looks as if it is declared or defined there. `using` counts as one.
  struct Declaring {
    SourceRange range;
    Tokens macro_body;
  };
  /// In any branch. It goes by the tokens around each, so it may give too many.
  [[nodiscard]] std::span<const Declaring> declaring(std::string_view name) const;

 private:
  LexedRef lexed_;
  std::vector<Tokens> lines_;
  std::deque<IfSection> sections_;
  mutable std::optional<std::unordered_map<std::string_view, std::vector<Declaring>>>
      declaring_;  // on first need
};

}  // namespace core::renaming
