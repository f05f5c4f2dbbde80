// What DXC lets a value of one type become.
#pragma once

#include <optional>
#include <vector>

#include "core/languages/hlsl/checker/item_check.hpp"

namespace core::hlsl {

/// Known, and not one of the types that DXC gives rules of their own, such as `vk::SpirvType`.
bool is_understood(const Ty& type, const SymbolTable& symbols);
/// Understood, and no scalar, vector or matrix.
bool is_no_number(const Ty& type, const SymbolTable& symbols);
bool is_builtin_record(const Ty& type, const SymbolTable& symbols);
inline bool is_vector_or_matrix(const Ty& type) { return type->is(TyKind::numeric) && type->shape.size() > 1; }
inline bool is_floating_point(const Ty& type) {
  return type->is(TyKind::numeric) && type->component.is_floating();
}
/// `void`, or a resource that does not stand for its contents.
bool has_no_components(const Ty& type);
bool is_scoped_enum(const Ty& type, const SymbolTable& symbols);

/// Where the members of a record are: its own scope and its bases'. Empty when some may be elsewhere.
std::optional<std::vector<ScopeId>> member_scopes(const Ty& record, const SymbolTable& symbols);

/// How many scalars a cast, a constructor or a list sees in it. Empty when we cannot tell.
std::optional<std::uint64_t> scalar_count(const Ty& type);

/// Whether one shape becomes another by itself: a scalar is repeated, and components are dropped.
bool shape_converts(Shape from, Shape to);

/// Reports a value that does not become a `wanted` by itself, and says whether it did. `purpose` starts the
/// message, as "'color' takes" does.
bool check_conversion(const ItemCheck& check, SyntaxNode value, const Ty& wanted, std::string_view purpose);

}  // namespace core::hlsl
