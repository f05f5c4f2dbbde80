#include "core/fixes/layout_fixes.hpp"

#include "core/syntax/token.hpp"

namespace core {

std::optional<StructUse> struct_around(const ShaderFacts& shader, const SourceRange& place) {
  std::optional<StructUse> innermost;
  SourceOffset start = 0;
  for (const StructUse& use : struct_uses(shader)) {
    const Type& type = *use.layout->type;
    if (use.is_root() && use.resource->variable_range == place) return use;
    if (type.fields.empty()) continue;
    const SourceRange extent =
        covering(type.name_range ? type.name_range : type.fields.front().name_range, type.end);
    if (!extent || !extent.contains(*place.file, place.begin) || (innermost && extent.begin <= start)) continue;
    innermost = use;
    start = extent.begin;
  }
  return innermost;
}

std::vector<Fix> layout_fixes_at(const FixContext& context, const SourceRange& place) {
  std::vector<Fix> fixes;
  const std::optional<StructUse> use = struct_around(context.first(), place);
  if (!use || !use->buffer().follows_packing() || context.spelling() == nullptr) return fixes;
  for (const auto make : {pad_to_agree, reorder_members, make_padding_explicit, write_offsets}) {
    if (std::optional<Fix> fix = make(context, *use)) fixes.push_back(std::move(*fix));
  }
  return fixes;
}

}  // namespace core
