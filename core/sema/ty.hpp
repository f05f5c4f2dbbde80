// The types of expressions. Unlike core::Type, which says only how bytes lie, a Ty knows its declaration, and
// so its methods and its template arguments. Each carries the core::Type that it is lowered to.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/syntax/constant.hpp"

namespace core {

enum class SymbolId : std::uint32_t { none = 0, last = 0xFFFF'FFFF };
enum class ScopeId : std::uint32_t { builtins = 0, global = 1, none = 0xFFFF'FFFF };

enum class TyKind : std::uint8_t {
  unknown,  // whatever is computed from it is unknown too, and is no mistake
  any,      // it becomes what is wanted, as an element of a descriptor heap does
  nothing,  // void
  numeric,  // a scalar, a vector, a matrix or an enumeration
  array,
  pointer,
  record,     // a struct, an interface, a block, or a built-in type that has members
  opaque,     // a built-in type that has none, known by its name
  parameter,  // of a template, while it has no argument
  dependent,  // made from such a parameter, as `vector<T, N>` is
  value,      // a constant that is a template's argument
};

struct Component {
  Scalar scalar = Scalar::float32;  // never min16
  bool is_minimum = false;          // min16float and its kin
  bool is_literal = false;          // it takes its width from the other operand

  [[nodiscard]] bool is_floating() const;
  bool operator==(const Component&) const = default;
};

struct Shape {
  TypeKind kind = TypeKind::scalar;
  std::uint32_t rows = 1;  // also a vector's components
  std::uint32_t columns = 1;

  [[nodiscard]] std::uint32_t size() const { return rows * columns; }
  bool operator==(const Shape&) const = default;
};

struct SemanticType;
using Ty = std::shared_ptr<const SemanticType>;

/// What a template's parameter stands for.
struct Binding {
  SymbolId parameter = SymbolId::none;
  Ty argument;
};
using Bindings = std::vector<Binding>;

struct SemanticType {
  TyKind kind = TyKind::unknown;
  TypeRef lowered;  // never null; of unknown kind where we know no layout
  Component component;
  Shape shape;                            // also of a dependent vector or matrix
  SymbolId declaration = SymbolId::none;  // of a record, an enumeration or a parameter
  ScopeId members = ScopeId::none;        // the same for every declaration of one record
  Ty element;                             // of an array, or what a pointer leads to
  std::vector<Ty> arguments;              // its own template arguments
  Bindings bindings;                      // those, and the ones of the templates around it
  std::optional<Constant> value;
  std::size_t parts = 1;      // itself, and each type in it as often as it appears
  bool is_dependent = false;  // it mentions a parameter
  bool is_partial = false;    // it mentions a type that was not declared, or not whole, where it was written

  [[nodiscard]] bool is(TyKind wanted) const { return kind == wanted; }
  /// Whether overloads can be told apart by it.
  [[nodiscard]] bool is_known() const {
    return kind != TyKind::unknown && kind != TyKind::any && !is_dependent;
  }
};

/// Completes `type` from its parts. One that has too many comes back unknown, so that no walk over it runs
/// away.
Ty make_ty(SemanticType type);
const Ty& unknown_ty();
/// `why` is what a user is told when its layout is asked for.
Ty unknown_ty(std::string name, std::string why);
/// What a type is lowered to when its name leads to no layout.
TypeRef undeclared_type(std::string_view name);
TypeRef unresolved_instance(const std::string& name);
/// The same type with another lowering, which qualifiers and typedefs can give it.
Ty with_lowered(const Ty& type, TypeRef lowered);
Ty without_arrays(const Ty& type);
/// `type`, with that majorness if it is a matrix or an array of them.
TypeRef with_majorness(const TypeRef& type, Majorness majorness);

/// Names and majorness do not count. An unknown type is the same as no other.
bool is_same_type(const Ty& one, const Ty& other);
/// Null when `parameter` has no argument.
Ty argument_for(SymbolId parameter, const Bindings& bindings);

}  // namespace core
