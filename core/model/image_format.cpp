#include "core/model/image_format.hpp"

#include <algorithm>
#include <vector>

#include "core/base/text.hpp"

namespace core {
namespace {

using Tier = ImageFormatTraits::Tier;

/// Vulkan's "Required Format Support" and WebGPU's "Plain color formats" agree on the tiers.
const std::vector<ImageFormatTraits>& all_formats() {
  static const std::vector<ImageFormatTraits> formats = [] {
    std::vector<ImageFormatTraits> all;
    const auto add = [&all](std::string_view names, ImageFormatTraits::Tier tier) {
      for (const std::string_view name : split(names, ' ')) all.push_back({name, tier});
    };
    add("rgba32f rgba32i rgba32ui rgba16f rgba16i rgba16ui rgba8 rgba8_snorm rgba8i rgba8ui", Tier::core);
    add("r32f r32i r32ui", Tier::core);
    add("rg32f rg32i rg32ui", Tier::core);
    add("rg16f rg16i rg16ui r16f r16i r16ui rg8 rg8_snorm rg8i rg8ui r8 r8_snorm r8i r8ui", Tier::extended);
    add("rgba16 rgba16_snorm rg16 rg16_snorm r16 r16_snorm r11f_g11f_b10f rgb10_a2 rgb10_a2ui", Tier::extended);
    add("bgra8", Tier::extended);
    add("r64i r64ui", Tier::wide);
    return all;
  }();
  return formats;
}

}  // namespace

ImageFormatTraits::Texels ImageFormatTraits::texels() const {
  if (name.ends_with("ui")) return Texels::unsigned_integer;
  return name.ends_with('i') ? Texels::signed_integer : Texels::floating;
}

const ImageFormatTraits* find_image_format(std::string_view name) {
  const auto found = std::ranges::find(all_formats(), name, &ImageFormatTraits::name);
  return found == all_formats().end() ? nullptr : &*found;
}

std::string glsl_format_name(std::string_view written) {
  const auto letters_of = [](std::string_view name) {
    std::string letters = lowercase(name);
    std::erase(letters, '_');
    return letters;
  };
  if (written == "r11g11b10f") return "r11f_g11f_b10f";
  const auto found =
      std::ranges::find(all_formats(), letters_of(written),
                        [&](const ImageFormatTraits& format) { return letters_of(format.name); });
  return found == all_formats().end() ? "" : std::string{found->name};
}

}  // namespace core
