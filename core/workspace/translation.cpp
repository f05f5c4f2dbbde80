#include "core/workspace/translation.hpp"

#include <algorithm>

#include "core/languages/language.hpp"

namespace core {
namespace {

bool is_native(Target target, Language language) {
  return std::ranges::contains(info_of(language).toolchain.native_targets, target);
}

bool can_translate(Translator translator, Language language, Target target) {
  switch (translator) {
    case Translator::spirv_cross: return target != Target::webgpu;
    case Translator::metal_shader_converter:
      return target == Target::metal && is_native(Target::d3d12, language);
    default: return true;
  }
}

Target input_of(Translator translator, Target target) {
  if (translator == Translator::slang) return target;
  return translator == Translator::metal_shader_converter ? Target::d3d12 : Target::vulkan;
}

}  // namespace

Translation translation_to(Target target, Language language, std::span<const Translator> stated) {
  if (is_native(target, language)) return {.compiled_for = target};
  const auto found =
      std::ranges::find_if(stated, [&](Translator each) { return can_translate(each, language, target); });
  if (found != stated.end()) return {*found, input_of(*found, target), true};
  const Translator usual = support_of(language).usual_translator(target);
  return {usual, input_of(usual, target)};
}

}  // namespace core
