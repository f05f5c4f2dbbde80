#include "core/languages/hlsl/hlsl_edits.hpp"

#include <algorithm>

namespace core {

std::string HlslSpelling::filler_name(const Type& filler, const Declarations& /*source*/) const {
  if (filler.scalar == Scalar::float16) return std::string{half_name_};
  return hlsl_name_of(filler.kind, filler.scalar, filler.rows, 1);
}

std::optional<OffsetSyntax> HlslSpelling::offset_syntax(const StructUse& use, const Declarations& source,
                                                        Target target) const {
  const Type& type = *use.layout->type;
  if (!type.name_range) return std::nullopt;
  const bool is_spirv = traits_of(target).takes_spirv();
  // DXC takes `vk::offset` only in a struct, and honours packoffset in SPIR-V too.
  const bool needs_packoffset = traits_of(target).has_registers() ||
                                (is_spirv && traits_of(source.options().language).packs_as_dxc) ||
                                std::ranges::any_of(type.fields, &Field::has_packoffset);
  if (use.is_root() && use.resource->members_are_global && needs_packoffset) return OffsetSyntax::packoffset;
  return is_spirv ? std::optional{OffsetSyntax::vk_offset} : std::nullopt;
}

}  // namespace core
