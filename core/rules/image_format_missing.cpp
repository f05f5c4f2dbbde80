#include <fmt/format.h>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_image_format_missing(const ShaderFacts& shader, Findings& findings) {
  const StorageFormatTraits& formats = shader.target_traits().formats;
  if (formats.come_from_view) return;
  for (const Resource& resource : shader.resources) {
    if (!resource.image || !resource.image->declared.empty() || resource.image->origin.empty() ||
        resource.used == false)
      continue;
    const StorageImage& image = *resource.image;
    if (!image.format.empty()) {
      findings.add(resource.name_range, fmt::format("'{}' declares no format, so it is {}, {}. A view of any "
                                                    "other format is undefined: declare your view's",
                                                    resource.name, image.format, image.origin));
    } else if (!formats.without_format.empty()) {
      findings.add(resource.name_range, fmt::format("'{}' has no format, {}. Declare your view's",
                                                    resource.name, formats.without_format));
    }
  }
}

}  // namespace

Rule image_format_missing() {
  return {
      .name = "image-format-missing",
      .severity = Severity::info,
      .what =
          "Finds a storage image whose format the compiler guesses, or that has none, on a target where the "
          "shader states it.",
      .why =
          "DXC makes a bare `RWTexture2D<float4>` `rgba32f` in SPIR-V, and an `rgba8` view of it is undefined. "
          "Access without a format is an optional feature.",
      .instead =
          "Declare it: `layout(rgba8)` in GLSL, `[[vk::image_format(\"rgba8\")]]` in HLSL, "
          "`[format(\"rgba8\")]` in Slang.",
      .check = check_image_format_missing,
  };
}

}  // namespace core::rules
