#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// `.member`, or `[index]`.
struct AccessStep {
  std::string text;  // the member's name, or the index as written
  bool is_index = false;
  std::optional<std::uint64_t> index;  // when it is a constant
};

/// What an expression such as `GetCamera().lights[2].colour` reads.
struct AccessPath {
  /// The variable or member that it starts from, and where that is declared. Empty for a computed value.
  std::string root_name;
  SourceRange root_range;
  TypeRef root_type;  // null when unknown
  std::vector<AccessStep> steps;
};

/// The name written at `offset`. For a macro, the last name that it expands to, if that is all one path.
std::optional<TokenIndex> name_at(const Declarations& declarations, const SourceFile& file,
                                  SourceOffset offset);

/// The path that ends with the name at `last`. Empty when a name on the way does not resolve.
std::optional<AccessPath> access_path_to(const Declarations& declarations, TokenIndex last);

/// The declared type of what that path ends in, with its array dimensions whether it is indexed or not. May be
/// null.
TypeRef type_of_expression(const Declarations& declarations, TokenIndex last);

/// `last` if it is a name, or the name whose `<...>` ends there.
std::optional<TokenIndex> name_before_arguments(const Declarations& declarations, TokenIndex last);

/// The declared type that the name at `index` means, or null.
TypeRef type_named_at(const Declarations& declarations, TokenIndex index);

/// The struct that members of a value of `type` come from: through arrays, buffers and pointers. May be null.
TypeRef struct_behind(const Declarations& declarations, TypeRef type);

}  // namespace core
