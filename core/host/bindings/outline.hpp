// What one C++ file declares outside its functions. A body is parsed only when it is asked for: most are never
// needed, and one that the grammar cannot read then spoils no other.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/host/search/host_file.hpp"
#include "core/host/syntax/host_tree.hpp"
#include "core/syntax/lexer.hpp"

namespace core::flow {

/// The syntax of a stretch of a file.
class Snippet {
 public:
  /// Parses `parts` of the file's text, one after the other, between `before` and `after`.
  Snippet(const HostFile& file, std::string_view before, std::span<const std::string_view> parts,
          std::string_view after);

  [[nodiscard]] const HostFile& file() const { return *file_; }
  [[nodiscard]] HostNode root() const { return tree_.root(); }
  [[nodiscard]] SourceRange range_of(HostNode node) const;

 private:
  [[nodiscard]] SourceOffset in_file(SourceOffset offset) const;

  const HostFile* file_;
  std::map<SourceOffset, SourceOffset> starts_;  // of each part: in the tree, and in the file
  HostTree tree_;
};

/// One name of a declaration, or a parameter.
struct Declared {
  std::string_view name;
  std::string_view qualifier;  // `B` of `A::B::name`
  std::string_view type;       // without `const`, `*`, `&` and `[]`
  bool is_const = false;       // it, or what it points to
  bool is_static = false;
  bool is_pointer = false;
  bool is_reference = false;
  bool is_array = false;
  bool is_destructured = false;  // `auto [a, b]`
  HostNode length;               // of an array
  HostNode parameters;           // of a function
  HostNode value;
};

Declared declared_by(HostNode declaration, HostNode declarator);
std::vector<Declared> parameters_in(HostNode list);

/// Where something is declared.
struct Scope {
  std::vector<std::string_view> names;  // of the namespaces, classes and enums around it
  std::string_view owner;               // its class, or what qualifies its name
};

struct Function {
  Declared declared;  // nameless for a body whose head could not be read
  Scope scope;
  std::vector<Declared> parameters;
  const Snippet* head = nullptr;
  std::string_view signature;
  Tokens body;  // empty for a declaration
  bool is_virtual = false;
  bool is_conditional = false;  // under an #if
  mutable std::unique_ptr<Snippet> syntax;

  /// Null when it, or the head, has a syntax error.
  [[nodiscard]] HostNode parsed_body() const;
  [[nodiscard]] std::string_view body_text() const;
};

/// A global, a field or an enumerator.
struct Variable {
  Declared declared;
  Scope scope;
  const Snippet* snippet = nullptr;
  bool is_constant = false;
  std::optional<std::int64_t> steps;  // of an enumerator: how far it is past `declared.value`, or past 0
};

struct Macro {
  std::string_view name;
  std::optional<std::vector<std::string_view>> parameters;
  Tokens body;
  const HostFile* file = nullptr;
  bool is_conditional = false;
  mutable std::unique_ptr<Snippet> syntax;

  /// Null unless the body is one expression.
  [[nodiscard]] HostNode parsed_value() const;
};

struct Outline {
  LexedRef lexed;
  std::unique_ptr<Snippet> syntax;
  std::vector<Function> functions;
  std::multimap<std::string_view, Variable> variables;
  std::multimap<std::string_view, Macro> macros;
};

Outline outline_of(const HostFile& file);

}  // namespace core::flow
