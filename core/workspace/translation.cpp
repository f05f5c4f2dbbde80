#include "core/workspace/translation.hpp"

#include <algorithm>

#include "core/languages/language.hpp"
#include "core/model/target_traits.hpp"

namespace core {
namespace {

bool is_native(Target target, Language language) {
  return std::ranges::contains(info_of(language).toolchain.native_targets, target);
}

bool can_translate(Translator translator, Language language, Target target) {
  switch (translator) {
    case Translator::spirv_cross: return traits_of(target).code != TargetCode::wgsl;
    case Translator::metal_shader_converter:
      return traits_of(target).code == TargetCode::msl && is_native(target_taking(TargetCode::dxil), language);
    default: return true;
  }
}

Target input_of(Translator translator, Target target) {
  if (translator == Translator::slang) return target;
  return target_taking(translator == Translator::metal_shader_converter ? TargetCode::dxil : TargetCode::spirv);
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
