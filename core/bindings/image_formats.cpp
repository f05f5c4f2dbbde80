#include "core/bindings/image_formats.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/model/image_format.hpp"

namespace core {
namespace {

/// What DXC takes an image of this element type for in SPIR-V, as Slang does in GLSL and WGSL. Empty for none.
std::string inferred_format(const Type& element) {
  static constexpr auto channels = names("", "r", "rg", "", "rgba");
  const bool is_low = element.scalar == Scalar::min16 ||
                      (element.scalar == Scalar::float32 && element.name.starts_with("half"));
  std::string_view suffix;
  if (element.scalar == Scalar::float32 || element.scalar == Scalar::min16) suffix = "f";
  if (element.scalar == Scalar::int32 || element.scalar == Scalar::int64 ||
      (is_low && element.name.contains("int")))
    suffix = "i";
  if (element.scalar == Scalar::uint32 || element.scalar == Scalar::uint64 ||
      (is_low && element.name.contains("uint")))
    suffix = "ui";
  const int wide_bits = element.scalar >= Scalar::int64 ? 64 : 32;
  const std::string name = fmt::format("{}{}{}", channels.at(element.rows), is_low ? 16 : wide_bits, suffix);
  const bool is_texel = element.kind == TypeKind::scalar || element.kind == TypeKind::vector;
  return is_texel && !suffix.empty() && find_image_format(name) != nullptr ? name : "";
}

void infer(StorageImage& image, std::string_view compiler) {
  if (!image.element || image.element->kind == TypeKind::unknown) return;
  image.format = inferred_format(*image.element);
  image.origin = image.format.empty() ? fmt::format("{} gives it none", compiler)
                                      : fmt::format("inferred by {} from {}", compiler, image.element->name);
}

/// Slang's rules for SPIR-V have more cases than its others, so its output is read instead.
void read_from_slang(StorageImage& image, const Resource& resource, const Evidence& evidence) {
  if (evidence.compiled == nullptr) return;
  const auto found = std::ranges::find_if(evidence.compiled->formats, [&resource](const ImageFormat& each) {
    return each.resource ==
           (resource.entry_point.empty() ? resource.name : "entryPointParams." + resource.name);
  });
  if (found == evidence.compiled->formats.end()) return;
  image.format = found->format;
  image.origin = image.format.empty() ? "Slang gives it none" : "inferred by Slang from its element type";
  // The reader does not see the attributes of parameters.
  const bool may_be_inferred =
      image.element && (image.element->is_normalized || image.element->scalar != Scalar::float32);
  if (!image.format.empty() && !may_be_inferred)
    image = {image.format, image.element, image.format, "declared"};
}

}  // namespace

void add_image_formats(const Evidence& evidence, ShaderFacts& facts) {
  const TargetTraits& target = facts.target_traits();
  const FormatInference inference = facts.language_traits().format_inference;
  for (Resource& resource : facts.resources) {
    if (!resource.image) continue;
    StorageImage& image = *resource.image;
    if (!image.declared.empty()) {
      image.format = image.declared;
      image.origin = "declared";
    } else if (target.formats.come_from_view) {
      image.origin = "the view that is bound decides";
    } else if (inference == FormatInference::none) {
      image.origin = "none is declared";
    } else if (!target.takes_spirv()) {
      infer(image, "Slang");
    } else if (inference == FormatInference::from_element) {
      infer(image, "DXC");
    } else {
      read_from_slang(image, resource, evidence);
    }
  }
}

}  // namespace core
