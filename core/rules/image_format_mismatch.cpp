#include <fmt/format.h>

#include "core/model/image_format.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

using Texels = ImageFormatTraits::Texels;

std::optional<Texels> texels_of(const Type& element) {
  if (element.kind != TypeKind::scalar && element.kind != TypeKind::vector) return std::nullopt;
  switch (element.scalar) {
    case Scalar::float16:
    case Scalar::float32: return Texels::floating;
    case Scalar::int16:
    case Scalar::int32:
    case Scalar::int64: return Texels::signed_integer;
    case Scalar::uint16:
    case Scalar::uint32:
    case Scalar::uint64: return Texels::unsigned_integer;
    default: return std::nullopt;
  }
}

void check_image_format_mismatch(const ShaderFacts& shader, Findings& findings) {
  static constexpr auto words = names("floats", "signed integers", "unsigned integers");
  const TargetTraits& target = shader.target_traits();
  if (target.formats.come_from_view && !shader.language_traits().always_checks_formats) return;
  for (const Resource& resource : shader.resources) {
    const ImageFormatTraits* format = resource.image ? find_image_format(resource.image->declared) : nullptr;
    if (format == nullptr) continue;
    const TypeRef& element = resource.image->element;
    if (element && texels_of(*element).value_or(format->texels()) != format->texels()) {
      findings.add(
          resource.name_range,
          fmt::format("'{}' holds {}, but its format {} holds {}. Change one to match the other", resource.name,
                      element->name, format->name, words.at(std::to_underlying(format->texels()))));
    } else if (target.formats.lacks_64_bit && format->tier == ImageFormatTraits::Tier::wide &&
               resource.used != false) {
      findings.add(resource.name_range,
                   fmt::format("'{}' is {}, which {} lacks. Use a format with channels of 32 bits or fewer",
                               resource.name, format->name, target.title));
    }
  }
}

}  // namespace

Rule image_format_mismatch() {
  return {
      .name = "image-format-mismatch",
      .severity = Severity::error,
      .what = "Finds a storage format that contradicts the image's element type, or that the target lacks.",
      .why = "Slang says nothing, and emits SPIR-V that fails validation or WGSL with another format.",
      .instead = "Use a format of the same kind, such as `rgba8ui` for `uint4`.",
      .check = check_image_format_mismatch,
  };
}

}  // namespace core::rules
