#include "core/layout/packing_comparison.hpp"

#include <algorithm>
#include <ranges>

#include "core/layout/buffer_layout.hpp"
#include "core/layout/struct_uses.hpp"

namespace core {
namespace {

bool can_be_written_for(OffsetSyntax syntax, Packing packing) {
  using enum Packing;
  switch (syntax) {
    case OffsetSyntax::glsl_offset: return packing == std140 || packing == std430 || packing == scalar;
    case OffsetSyntax::vk_offset:
      return packing == std140 || packing == std430 || packing == scalar || packing == std140_relaxed ||
             packing == std430_relaxed || packing == c;
    default: return packing == hlsl_cbuffer || packing == std140 || packing == std140_relaxed;
  }
}

bool keeps_offsets_under(const Type& type, Packing packing) {
  return std::ranges::all_of(type.fields, [packing](const Field& field) {
    const std::optional<OffsetSyntax> syntax =
        field.align ? OffsetSyntax::glsl_offset
                    : field.offset.transform([](const ExplicitOffset& offset) { return offset.syntax; });
    return (!syntax || can_be_written_for(*syntax, packing)) &&
           keeps_offsets_under(*without_arrays(field.type), packing);
  });
}

/// A matrix of one row or column has a stride under some packings only, so that stride is left out of all.
std::vector<LayoutNumber> comparable_numbers(const TypeLayout& layout) {
  std::vector<LayoutNumber> numbers = numbers_of(layout);
  std::erase_if(numbers, [](const LayoutNumber& number) {
    const Type& type = *without_arrays(number.member->field->type);
    return number.kind == LayoutNumber::Kind::matrix_stride && (type.rows == 1 || type.columns == 1);
  });
  return numbers;
}

}  // namespace

std::vector<PackingComparison> compare_own_types(const ShaderFacts& shader) {
  std::vector<PackingComparison> all;
  for (const Resource& resource : shader.resources) {
    const TypeRef type = resource.layout ? resource.layout->root->type : nullptr;
    const bool is_block = type && type->name_range.file == shader.file.get() &&
                          !std::ranges::contains(shader.structs, type->name_range, &Type::name_range);
    if (is_block) all.push_back(compare_packings(type, shader, &resource.layout->options));
  }
  for (const TypeRef& type : shader.structs) all.push_back(compare_packings(type, shader));
  return all;
}

std::vector<BufferLayout> loose_structs(const ShaderFacts& shader, const PackingChoice& packing) {
  const std::vector<StructUse> uses = struct_uses(shader);
  std::vector<BufferLayout> all;
  for (const TypeRef& type : shader.structs) {
    if (std::ranges::contains(uses, type->name_range,
                              [](const StructUse& use) { return use.layout->type->name_range; }))
      continue;
    all.push_back(
        lay_out_buffer(with_choice({type, {.majorness = shader.majorness}}, packing, shader.language)));
  }
  return all;
}

PackingComparison compare_packings(const TypeRef& type, const ShaderFacts& shader, const LayoutOptions* used) {
  PackingComparison comparison{.name = type->name};
  for (const std::string_view name : enum_names<Packing>) {
    const Packing packing = *from_name<Packing>(name);
    const PackingChoice choice{name, packing, keeps_offsets_under(*type, packing)};
    const BufferPlan plan =
        with_choice({type, used != nullptr ? *used : LayoutOptions{.majorness = shader.majorness}}, choice,
                    shader.language);
    const BufferLayout buffer = lay_out_buffer({plan.contents, plan.options});
    PackingComparison::Group group{{packing}, buffer.root, comparable_numbers(*buffer.root), buffer.size};
    const auto same = std::ranges::find_if(comparison.groups, [&group](const PackingComparison::Group& other) {
      return other.size == group.size &&
             std::ranges::equal(other.numbers, group.numbers, {}, &LayoutNumber::value, &LayoutNumber::value);
    });
    if (same != comparison.groups.end()) {
      same->packings.push_back(packing);
    } else {
      comparison.groups.push_back(std::move(group));
    }
    if (packing == Packing::scalar) comparison.remark = compilers_disagree_on(plan);
  }

  const std::vector<LayoutNumber>& first = comparison.groups.front().numbers;
  for (std::size_t at = 0; at < first.size() && !comparison.first_difference; ++at) {
    const auto differs = [&](const PackingComparison::Group& group) {
      return group.numbers[at].value != first[at].value;
    };
    if (std::ranges::any_of(comparison.groups, differs)) comparison.first_difference = at;
  }
  return comparison;
}

}  // namespace core
