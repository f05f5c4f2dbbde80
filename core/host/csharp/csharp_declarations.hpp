// The types, constants and using directives of one C# file. Nothing decides an `#if`, so all its branches
// count.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "core/host/common/host_answers.hpp"

namespace core::csharp {

struct Using {
  std::string alias;     // empty if it imports a namespace, or the members of a type
  QualifiedName target;  // empty for an alias of an array, a tuple or the like
  HostSyntax written;
  bool is_conditional = false;
};

/// A file, a namespace or the body of a type.
struct Scope {
  const ParsedHost* file = nullptr;
  const Scope* parent = nullptr;
  QualifiedName name;
  HostNode type;  // its declaration, if it is one
  std::vector<Using> usings;
};

enum class Wanted : std::uint8_t { type, constant };

struct Declaration {
  Wanted kind = Wanted::type;
  QualifiedName name;
  HostNode node;  // of a constant, the field's declaration or the enum's member
  HostNode identifier;
  const Scope* scope = nullptr;  // a type's own
  bool is_conditional = false;
  bool is_damaged = false;  // a syntax error is in it, or where its attributes would be

  /// "Light at Light.cs:12"
  [[nodiscard]] std::string describe() const;
};

struct Declarations {
  std::deque<Scope> scopes;
  std::deque<Declaration> all;
  std::vector<Using> global_usings;

  void add_file(const ParsedHost& file);
};

/// Without the `@` of a verbatim identifier.
std::string plain_identifier(const HostNode& identifier);

/// Empty if `node` is not a path of plain names. A keyword gives its type in `System`.
QualifiedName path_of(const HostNode& node);

bool has_modifier(const HostNode& declaration, std::string_view modifier);

struct Member {
  HostNode node;
  bool is_conditional = false;
};
/// The children of `body`, with those of each branch of an `#if` in its place.
std::vector<Member> members_in(const HostNode& body);

/// The attributes of `declaration` by that name, less `Attribute` and any namespace.
std::vector<Member> attributes_of(const HostNode& declaration, std::string_view name);

}  // namespace core::csharp
