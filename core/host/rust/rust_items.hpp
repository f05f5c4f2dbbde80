// What one Rust file declares and imports, scope by scope.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "core/host/common/host_answers.hpp"
#include "core/host/rust/rust_attributes.hpp"

namespace core::rust {

struct Scope;

enum class ItemKind : std::uint8_t {
  record,  // a struct or a union
  enumeration,
  alias,
  flags,     // a struct in `bitflags!`, whose node is its integer type
  in_macro,  // a type in the arguments of any other macro
  constant,
  module,
  import,
};

struct Item {
  ItemKind kind = ItemKind::record;
  std::string name;  // `*` for a glob, and `Light::COUNT` for a constant in an `impl`
  HostNode node;
  HostNode identifier;
  Attributes attributes;
  const Scope* scope = nullptr;
  const Scope* body = nullptr;  // of a module in braces
  QualifiedName target;         // of an import
  bool is_public = false;
  bool is_damaged = false;  // a syntax error is in it, or where its attributes would be

  [[nodiscard]] bool is_conditional() const { return find_attribute(attributes, "cfg") != nullptr; }
};

/// A module, an `impl` or a block.
struct Scope {
  const ParsedHost* file = nullptr;
  const Scope* parent = nullptr;  // null for the root of a crate
  bool is_module = false;
  QualifiedName name_in_file;
  QualifiedName self_type;  // of an `impl`
  Path folder;              // of the files of its modules
  std::multimap<std::string, Item, std::less<>> items;
};

/// Adds the scopes of a file to `scopes`, and returns the outermost.
Scope& add_scopes(const ParsedHost& file, const Scope* parent, Path folder, std::deque<Scope>& scopes);

/// Without the `r#` of a raw identifier.
std::string plain_identifier(const HostNode& identifier);

/// Empty if `node` is not a path of plain names.
QualifiedName path_of(const HostNode& node);

/// A field or a variant.
struct Member {
  HostNode node;  // in a tuple struct, the type
  Attributes attributes;
};
std::vector<Member> members_in(const HostNode& body);

}  // namespace core::rust
