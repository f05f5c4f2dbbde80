#include "core/project/translation.hpp"

#include <algorithm>

namespace core {
namespace {

bool needs_translator(Target target, Language language) {
  if (target == Target::d3d12) return language == Language::glsl;
  if (target == Target::opengl) return language != Language::glsl;
  return target != Target::vulkan;
}

bool can_translate(Translator translator, Language language, Target target) {
  switch (translator) {
    case Translator::spirv_cross: return target != Target::webgpu;
    case Translator::metal_shader_converter: return target == Target::metal && language != Language::glsl;
    default: return true;
  }
}

Target input_of(Translator translator, Target target) {
  if (translator == Translator::slang) return target;
  return translator == Translator::metal_shader_converter ? Target::d3d12 : Target::vulkan;
}

}  // namespace

Translation translation_to(Target target, Language language, std::span<const Translator> stated) {
  if (!needs_translator(target, language)) return {.compiled_for = target};
  const auto found =
      std::ranges::find_if(stated, [&](Translator each) { return can_translate(each, language, target); });
  if (found != stated.end()) return {*found, input_of(*found, target), true};
  const Translator usual =
      target == Target::metal && language != Language::slang ? Translator::spirv_cross : Translator::slang;
  return {usual, input_of(usual, target)};
}

}  // namespace core
