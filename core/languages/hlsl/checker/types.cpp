#include "core/languages/hlsl/checker/types.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace core::hlsl {
namespace {

/// `T` for a `ConstantBuffer<T>` or a `TextureBuffer<T>`, which stands for its contents.
Ty without_buffer(const Ty& type, const SymbolTable& symbols) {
  const bool is_buffer = is_builtin_record(type, symbols) && !type->arguments.empty() &&
                         is_one_of(symbols[type->declaration].name, {"ConstantBuffer", "TextureBuffer"});
  return is_buffer ? type->arguments.front() : type;
}

bool add_member_scopes(const Ty& record, const SymbolTable& symbols, std::vector<ScopeId>& scopes) {
  if (!record->is(TyKind::record) || record->members == ScopeId::none || scopes.size() > limits::nesting)
    return false;
  const SyntaxNode members = symbols[record->declaration].node.child(SyntaxKind::members);
  if (!members || members.has_error()) return false;
  scopes.push_back(record->members);
  for (SymbolId id = symbols.newest(record->members, ""); id != SymbolId::none; id = symbols[id].previous) {
    if (!symbols[id].is(SymbolKind::link)) continue;
    const Ty& base = symbols[id].type;
    const Ty argument =
        base->is(TyKind::parameter) ? argument_for(base->declaration, record->bindings) : nullptr;
    if (!add_member_scopes(argument ? argument : base, symbols, scopes)) return false;
  }
  return true;
}

std::optional<std::uint64_t> scalars_in(const Type& type) {
  if (type.kind == TypeKind::scalar || type.kind == TypeKind::vector || type.kind == TypeKind::matrix)
    return type.rows * type.columns;
  if (!type.doubt.empty() || type.holds_resources) return std::nullopt;
  if (type.kind == TypeKind::array) {
    const std::optional<std::uint64_t> each = scalars_in(*type.element);
    const bool is_countable =
        each && type.length > 0U && *type.length <= limits::buffer_bytes / std::max(*each, std::uint64_t{1});
    return is_countable ? std::optional{*each * *type.length} : std::nullopt;
  }
  if (type.kind != TypeKind::structure) return std::nullopt;
  std::uint64_t sum = 0;
  for (const Field& field : type.fields) {
    const std::optional<std::uint64_t> count = scalars_in(*field.type);
    if (!count || field.bit_width) return std::nullopt;
    sum += *count;
  }
  return sum;
}

bool may_have_same_scalars(const Ty& one, const Ty& other) {
  return !scalar_count(one) || !scalar_count(other) || scalar_count(one) == scalar_count(other);
}

bool has_conversion_operator(const Ty& type, const SymbolTable& symbols) {
  if (!type->is(TyKind::record)) return false;
  for (SymbolId id = symbols.newest(type->members, "operator"); id != SymbolId::none;
       id = symbols[id].previous) {
    if (!symbols[id].node.child(SyntaxKind::type)) return true;
  }
  return false;
}

struct Refusal {
  std::string cure;  // empty when the conversion is allowed, or may be
  unsigned since = 0;
};

Refusal between_numbers(const Ty& from, const Ty& to, SyntaxNode value, const SymbolTable& symbols) {
  if (!shape_converts(from->shape, to->shape)) {
    if (from->shape.kind == TypeKind::vector && to->shape.kind == TypeKind::vector)
      return {fmt::format("add the rest, as in {}(value{})", name_of(to),
                          join(std::vector<std::string>(to->shape.rows - from->shape.rows, ", 0"), ""))};
    return {"give it one of that shape"};
  }
  // To DXC, an operator on enumerators gives their enumeration.
  const bool is_plain = value.is(SyntaxKind::literal) || last_name_of(value);
  const bool needs_cast = from->declaration != to->declaration && is_plain &&
                          (to->declaration != SymbolId::none || is_scoped_enum(from, symbols));
  return {needs_cast ? fmt::format("cast it with ({})", name_of(to)) : ""};
}

Refusal between_records(const Ty& from, const Ty& to, const SymbolTable& symbols) {
  const std::optional<std::vector<ScopeId>> scopes = member_scopes(from, symbols);
  if (!scopes || !member_scopes(to, symbols)) return {};
  if (is_builtin_record(to, symbols) && from->members == to->members && !to->arguments.empty()) {
    const Ty& have = from->arguments.front();
    const Ty& want = to->arguments.front();
    const bool differs =
        have->is(TyKind::numeric) && want->is(TyKind::numeric) && have->shape.size() != want->shape.size();
    return {differs ? "give both the same element type" : ""};
  }
  if (std::ranges::contains(*scopes, to->members)) return {};
  if (is_builtin_record(from, symbols) || is_builtin_record(to, symbols)) return {"give it one of that type"};
  if (!may_have_same_scalars(from, to)) return {"give it one of that type"};
  // Structs with the same members used to be one type, and those with no name still are.
  const bool has_unnamed = symbols[from->declaration].name.empty() || symbols[to->declaration].name.empty();
  return {has_unnamed ? "" : "give it one of that type", since::hlsl_2021};
}

Refusal refusal_of(const Ty& from, const Ty& to, SyntaxNode value, const SymbolTable& symbols) {
  if (!is_understood(from, symbols) || !is_understood(to, symbols)) return {};
  if (from->is(TyKind::nothing)) return {"use a function that returns a value"};
  if (has_conversion_operator(from, symbols)) return {};
  if (from->kind != to->kind) {
    // An array and a struct may have the same scalars, and then DXC can take one for the other.
    const auto is_aggregate = [&symbols](const Ty& type) {
      return type->is(TyKind::array) || (type->is(TyKind::record) && !is_builtin_record(type, symbols));
    };
    if (is_aggregate(from) && is_aggregate(to) && may_have_same_scalars(from, to)) return {};
    const bool may_fill = from->is(TyKind::numeric) && from->shape.size() == 1 && scalar_count(to);
    if (may_fill) return {fmt::format("to fill it with one value, cast that with ({})", name_of(to))};
    if (from->is(TyKind::array)) return {"index the array"};
    return {from->is(TyKind::record) && !is_builtin_record(from, symbols) ? "pick one of its members"
                                                                          : "give it one of that type"};
  }
  if (from->is(TyKind::numeric)) return between_numbers(from, to, value, symbols);
  if (from->is(TyKind::record)) return between_records(from, to, symbols);
  const bool differs = from->is(TyKind::array) && !may_have_same_scalars(from, to);
  return {differs ? "give both the same length and element type" : ""};
}

}  // namespace

bool is_understood(const Ty& type, const SymbolTable& symbols) {
  if (!type->is_known() || type->is_partial) return false;
  switch (type->kind) {
    case TyKind::nothing:
    case TyKind::numeric: return true;
    case TyKind::array: return is_understood(type->element, symbols);
    case TyKind::opaque: return name_of(type) == "string";
    case TyKind::record:
      return !is_builtin_record(type, symbols) || symbols[type->declaration].scope == ScopeId::builtins;
    default: return false;
  }
}

bool is_no_number(const Ty& type, const SymbolTable& symbols) {
  return !type->is(TyKind::numeric) && is_understood(type, symbols);
}

bool is_builtin_record(const Ty& type, const SymbolTable& symbols) {
  return type->is(TyKind::record) && symbols.is_builtin(type->declaration);
}

bool has_no_components(const Ty& type) {
  const ResourceKind kind = type->lowered->resource.kind;
  return type->is(TyKind::nothing) ||
         (type->lowered->kind == TypeKind::resource && kind != ResourceKind::uniform_buffer &&
          kind != ResourceKind::texture_buffer);
}

bool is_scoped_enum(const Ty& type, const SymbolTable& symbols) {
  if (!type->is(TyKind::numeric) || type->declaration == SymbolId::none) return false;
  const SyntaxNode node = symbols[type->declaration].node;
  return is_one_of(node.token_at(node.range().begin + 1).text, {"class", "struct"});
}

std::optional<std::vector<ScopeId>> member_scopes(const Ty& record, const SymbolTable& symbols) {
  std::vector<ScopeId> scopes;
  return add_member_scopes(record, symbols, scopes) ? std::optional{std::move(scopes)} : std::nullopt;
}

std::optional<std::uint64_t> scalar_count(const Ty& type) {
  if (type->is(TyKind::numeric)) return type->shape.size();
  return type->is_known() && !type->is_partial ? scalars_in(*type->lowered) : std::nullopt;
}

bool shape_converts(Shape from, Shape to) {
  if (from.size() == 1 || to.size() == 1) return true;
  if (from.kind == to.kind) return to.rows <= from.rows && to.columns <= from.columns;
  const auto is_line = [](Shape shape) { return shape.rows == 1 || shape.columns == 1; };
  return is_line(from) && is_line(to) ? to.size() <= from.size() : to.size() == from.size();
}

bool check_conversion(const ItemCheck& check, SyntaxNode value, const Ty& wanted, std::string_view purpose) {
  const SymbolTable& symbols = check.symbols();
  const Ty& given = check.type_of(value);
  const Refusal refusal =
      refusal_of(without_buffer(given, symbols), without_buffer(wanted, symbols), value, symbols);
  if (refusal.cure.empty()) return false;
  check.report(value, "{} '{}', and this is '{}': {}", purpose, name_of(wanted), name_of(given), refusal.cure)
      .since = refusal.since;
  return true;
}

}  // namespace core::hlsl
