#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/resource_variables.hpp"
#include "core/backends/spirv/types.hpp"
#include "core/backends/spirv/usage.hpp"

namespace core::spirv {
namespace {

/// In the order of SPIR-V's "Image Format".
constexpr auto glsl_formats =
    names("", "rgba32f", "rgba16f", "r32f", "rgba8", "rgba8_snorm", "rg32f", "rg16f", "r11f_g11f_b10f", "r16f",
          "rgba16", "rgb10_a2", "rg16", "rg8", "r16", "r8", "rgba16_snorm", "rg16_snorm", "rg8_snorm",
          "r16_snorm", "r8_snorm", "rgba32i", "rgba16i", "rgba8i", "r32i", "rg32i", "rg16i", "rg8i", "r16i",
          "r8i", "rgba32ui", "rgba16ui", "rgba8ui", "r32ui", "rgb10_a2ui", "rg32ui", "rg16ui", "rg8ui", "r16ui",
          "r8ui", "r64ui", "r64i");

}  // namespace

std::vector<ImageFormat> storage_image_formats(std::span<const std::uint32_t> module) {
  const std::vector<std::uint32_t> words = in_native_order(module);
  const Result<ModuleIndex> index = ModuleIndex::parse(words);
  if (!index) return {};
  std::vector<ImageFormat> found;
  for (const auto& [id, variable] : resource_variables(*index)) {
    if (variable.kind != ResourceKind::storage_image && variable.kind != ResourceKind::storage_texel_buffer)
      continue;
    const ImageType image = *image_of(*index, variable.element);
    const std::size_t format = std::to_underlying(image.format);
    found.push_back(
        {variable.name, std::string{format < glsl_formats.size() ? glsl_formats[format] : ""}, image.scalar});
  }
  return found;
}

}  // namespace core::spirv
