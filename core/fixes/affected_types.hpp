#pragma once

#include <functional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/model/facts.hpp"
#include "core/sema/body.hpp"

namespace core {

using NameSet = std::set<std::string, std::less<>>;

/// What a fix affects in one shader: the structs that it changes, and all that contains one at any depth.
class AffectedTypes {
 public:
  using Predicate = std::function<bool(const Type&)>;
  AffectedTypes(Predicate is_changed, const Declarations& source, const ShaderFacts& facts);

  [[nodiscard]] bool is_changed(const Type& type) const { return is_changed_(type); }
  [[nodiscard]] bool includes(const Type& type) const;
  /// The same, but each struct is searched only once.
  [[nodiscard]] bool includes(const TypeRef& type) const;
  /// Also through its template arguments.
  [[nodiscard]] bool includes(const Ty& type) const;

  std::vector<const Type*> changed;  // as this shader declares them; empty if it does not
  std::vector<const Type*> outer;    // the other structs and blocks that contain one
  std::vector<const Resource*> buffers;
  std::vector<ItemId> items;  // in order, all that could have a value of an affected type
  // For text that has no types: inactive branches, and what does not parse or resolve.
  NameSet type_names;   // of both kinds of struct, and their aliases
  NameSet value_names;  // of variables, members, parameters and functions of those types, in any scope

 private:
  void add_declared_types(const Declarations& source);
  void add_type(const Type& type);
  void add_items(const Declarations& source);
  void add_locals(const Body& body);

  Predicate is_changed_;
  std::set<std::pair<const SourceFile*, SourceOffset>> added_ends_;
  mutable std::unordered_map<TypeRef, bool> searched_;
};

/// An operator, a subscript or a constructor: code calls it without writing its name.
bool is_called_unnamed(const Symbol& symbol);

}  // namespace core
