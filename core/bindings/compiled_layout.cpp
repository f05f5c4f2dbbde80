#include "core/bindings/compiled_layout.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/limits.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

Agreement compare_number(std::optional<Bytes> ours, std::optional<Bytes> theirs) {
  if (!theirs || ours == theirs) return Agreement::same;
  return ours ? Agreement::contradicts : Agreement::fills_gaps;
}

/// Only arrays have their stride in every compiler's answer.
std::optional<Bytes> stride_to_compare(const TypeLayout& ours, const CompiledType& theirs) {
  return ours.element || ours.stride ? theirs.stride : std::nullopt;
}

/// Past the limit, a compiler's offsets have wrapped around.
bool passes_size_limit(const CompiledType& type) {
  const double bytes =
      static_cast<double>(type.length.value_or(1)) * static_cast<double>(type.stride.value_or(0));
  const double end = static_cast<double>(type.offset.value_or(0)) +
                     std::max(bytes, static_cast<double>(type.size.value_or(0)));
  return end > static_cast<double>(limits::buffer_bytes) ||
         std::ranges::any_of(type.children, passes_size_limit);
}

using FieldsByName = std::map<std::string_view, const Field*>;

/// With the inherited ones. The first of a name wins, as in `Type::find_field`.
void index_fields(const Type& type, FieldsByName& index) {
  for (const Field& field : type.fields) {
    if (field.is_base) {
      index_fields(*field.type, index);
    } else {
      index.emplace(field.name, &field);
    }
  }
}

void add_fields(Type& type, const CompiledType& compiled, const Type* written, const Declarations& declarations,
                bool keeps_doubts) {
  FieldsByName declared;
  if (written != nullptr) {
    index_fields(*written, declared);
    type.name_range = written->name_range;
    type.end = written->end;
    if (keeps_doubts && !type.name.contains('<')) type.doubt = written->doubt;
  }
  for (const CompiledType& child : compiled.children) {
    const auto found = declared.find(child.member_name);
    Field field = found != declared.end() ? *found->second : Field{.name = child.member_name};
    field.type = type_from_compiler(child, field.type, declarations, keeps_doubts);
    if (!keeps_doubts || type.name.contains('<')) field.doubt.clear();
    type.fields.push_back(std::move(field));
  }
}

}  // namespace

TypeRef type_from_compiler(const CompiledType& compiled, const TypeRef& written,
                           const Declarations& declarations, bool keeps_doubts) {
  const bool is_alike = written && written->kind == compiled.kind;
  if (compiled.kind == TypeKind::array) {
    TypeRef element = type_from_compiler(compiled.children.front(), is_alike ? written->element : nullptr,
                                         declarations, keeps_doubts);
    Type array = *make_array(std::move(element), compiled.length,
                             compiled.length ? "" : "its length is computed from a specialization constant");
    array.is_specialized = !compiled.length || (is_alike && written->is_specialized);
    return make_type(std::move(array));
  }

  Type type{.kind = compiled.kind,
            .name = compiled.type_name,
            .scalar = compiled.scalar,
            .rows = compiled.rows,
            .columns = compiled.columns,
            .majorness = compiled.row_major ? Majorness::row : Majorness::column};
  const bool has_same_shape = is_alike && written->rows == type.rows && written->columns == type.columns;
  if (has_same_shape && compiled.kind != TypeKind::structure) {
    type.name = written->name;
    type.pointee = written->pointee;
  }
  if (compiled.kind == TypeKind::unknown) type.doubt = fmt::format("the size of '{}' is not known", type.name);
  if (compiled.kind == TypeKind::structure) {
    const TypeRef declared =
        is_alike ? written : struct_behind(declarations, make_unknown(compiled.type_name, {}));
    if (is_alike) type.name = written->name;
    add_fields(type, compiled, declared.get(), declarations, keeps_doubts);
  }
  return make_type(std::move(type));
}

Agreement compare(const TypeLayout& ours, const CompiledType& theirs) {
  if (ours.type->kind == TypeKind::unknown) return Agreement::fills_gaps;
  if (ours.type->kind != theirs.kind) return Agreement::contradicts;
  Agreement worst = compare_number(ours.stride, stride_to_compare(ours, theirs));
  if (ours.element) {
    // A compiler may size an unsized array by the indices that it sees.
    const auto length = ours.type->is_unsized_array() ? std::nullopt : theirs.length;
    return std::max(
        {worst, compare_number(ours.type->length, length), compare(*ours.element, theirs.children.front())});
  }
  if (ours.members.size() != theirs.children.size())
    return ours.size ? Agreement::contradicts : Agreement::fills_gaps;
  for (const auto& [member, child] : std::views::zip(ours.members, theirs.children)) {
    if (member.field->name != child.member_name) return Agreement::contradicts;
    worst = std::max({worst, compare_number(member.offset, child.offset), compare(*member.layout, child)});
  }
  return worst;
}

LayoutRef with_compiler_numbers(const LayoutRef& ours, const CompiledType& theirs, bool is_block) {
  if (compare(*ours, theirs) == Agreement::same || passes_size_limit(theirs)) return ours;
  // Our size and alignment rest on numbers that were missing or wrong.
  TypeLayout layout = *ours;
  layout.alignment.reset();
  layout.size = theirs.size;
  layout.stride = stride_to_compare(*ours, theirs);
  if (layout.why_unknown.empty()) layout.why_unknown = "the compiler does not state it";

  if (layout.element) layout.element = with_compiler_numbers(layout.element, theirs.children.front(), false);
  for (auto&& [member, child] : std::views::zip(layout.members, theirs.children)) {
    member.layout = with_compiler_numbers(member.layout, child, false);
    if (member.offset != child.offset) member.alignment.reset();
    member.offset = child.offset;
  }
  if (is_block && !layout.members.empty()) {
    const MemberLayout& last = *std::ranges::max_element(layout.members, {}, &MemberLayout::offset);
    layout.size =
        last.offset && last.layout->size ? std::optional{*last.offset + *last.layout->size} : std::nullopt;
  }
  measure_padding(layout);
  return std::make_shared<TypeLayout>(std::move(layout));
}

}  // namespace core
