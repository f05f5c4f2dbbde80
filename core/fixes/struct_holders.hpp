#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "core/sema/declarations.hpp"

namespace core {

using NameSet = std::set<std::string, std::less<>>;

/// What in one shader is one of the structs that a fix changes, or holds one at any depth.
class StructHolders {
 public:
  using Predicate = std::function<bool(const Type&)>;
  StructHolders(Predicate is_changed, const Declarations& source, const ShaderFacts& facts);

  [[nodiscard]] bool is_changed(const Type& type) const { return is_changed_(type); }
  [[nodiscard]] bool holds(const Type& type) const;

  std::vector<const Type*> changed;  // as this shader declares them; empty if it does not
  std::vector<const Type*> outer;    // the other structs and blocks that hold one
  std::vector<const Resource*> buffers;
  NameSet type_names;   // of both kinds, and their aliases
  NameSet value_names;  // of variables, members, parameters and functions of those types, in any scope

 private:
  void add_type(const Type& type);
  void add_function(const Function& function, const Declarations& source);

  Predicate is_changed_;
};

/// `Box` from `Sky::Box<float>`.
std::string_view plain_name_of(std::string_view type_name);

}  // namespace core
