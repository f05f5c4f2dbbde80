#include <fmt/format.h>
#include <algorithm>

#include "core/model/image_format.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

bool is_accessed(const ShaderFacts& shader, const Resource& resource, AccessMode mode) {
  const auto index = static_cast<std::size_t>(&resource - shader.resources.data());
  return std::ranges::any_of(shader.uses, [&](const EntryUse& use) {
    return use.accesses && std::ranges::any_of(*use.accesses, [&](const TracedAccess& traced) {
             return traced.resource == index && traced.access.mode == mode;
           });
  });
}

/// Empty when every device can.
std::string_view needed_feature(const ShaderFacts& shader, const Resource& resource,
                                const ImageFormatTraits& format) {
  const StorageFormatTraits& features = shader.target_traits().formats;
  if (!format.is_one_word() && is_accessed(shader, resource, AccessMode::read)) {
    if (!features.feature_to_read.empty()) return features.feature_to_read;
    if (!features.feature_to_read_and_write.empty() && is_accessed(shader, resource, AccessMode::write))
      return features.feature_to_read_and_write;
  }
  if (format.tier == ImageFormatTraits::Tier::wide) return features.feature_for_64_bit;
  return format.tier == ImageFormatTraits::Tier::extended ? features.feature_for_extended : "";
}

void check_image_format_optional(const ShaderFacts& shader, Findings& findings) {
  for (const Resource& resource : shader.resources) {
    const ImageFormatTraits* format =
        resource.image && resource.used != false ? find_image_format(resource.image->declared) : nullptr;
    const std::string_view feature = format != nullptr ? needed_feature(shader, resource, *format) : "";
    if (!feature.empty())
      findings.add(resource.name_range,
                   fmt::format("'{}' is {}, which on {} needs an optional feature: {}. Check for it at run "
                               "time, or use another format",
                               resource.name, format->name, name_of(shader.target), feature));
  }
}

}  // namespace

Rule image_format_optional() {
  return {
      .name = "image-format-optional",
      .severity = Severity::info,
      .what =
          "Finds a declared storage format, or a read of one, that only some of the target's devices support.",
      .why =
          "It works on your GPU and fails on another. D3D guarantees loads only from `r32f`, `r32i` and "
          "`r32ui`.",
      .instead = "Check for the feature at run time, or use a format that every device has.",
      .check = check_image_format_optional,
  };
}

}  // namespace core::rules
