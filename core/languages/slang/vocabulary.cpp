#include "core/languages/slang/vocabulary.hpp"

#include "core/base/text.hpp"
#include "core/languages/hlsl/vocabulary.hpp"

namespace core {
namespace {

class SlangVocabulary final : public HlslVocabulary {
 public:
  [[nodiscard]] Words words(WordKind kind, const Surroundings& here) const override {
    Words words = HlslVocabulary::words(kind, here);
    switch (kind) {
      case WordKind::statement: add_words(words, "let var defer typealias"); break;
      case WordKind::declaration:
        add_words(
            words,
            "import module implementing __include __exported public internal private interface extension "
            "associatedtype typealias property get set func let var where override no_diff __init __subscript");
        break;
      case WordKind::value: add_words(words, "This nullptr no_diff fwd_diff bwd_diff"); break;
      case WordKind::type: add_words(words, "int8_t uint8_t"); break;
      case WordKind::semantic:
        add_words(words, "SV_PointSize SV_PointCoord SV_DrawIndex", "system value");
        break;
      case WordKind::attribute:
        add_words(words, here.is_in_body
                             ? "ForceUnroll MaxIters"
                             : "mutating nonmutating ForceInline Differentiable ForwardDifferentiable "
                               "BackwardDifferentiable ForwardDerivative BackwardDerivative PreferRecompute "
                               "PreferCheckpoint SpecializationConstant UnscopedEnum Flags anyValueSize format "
                               "require deprecated");
        break;
      default: break;
    }
    return words;
  }

  [[nodiscard]] Words strings_of(std::string_view attribute) const override {
    Words words = HlslVocabulary::strings_of(attribute);
    if (attribute == "shader") add_words(words, "fragment");
    return words;
  }

  [[nodiscard]] bool is_common(std::string_view word) const override {
    return HlslVocabulary::is_common(word) ||
           is_one_of(word, {"import", "let", "var", "shader", "mutating", "Sampler2D", "ParameterBlock"});
  }

 protected:
  [[nodiscard]] bool has_templates(const Surroundings& /*here*/) const override { return false; }
};

}  // namespace

const Vocabulary& slang_vocabulary() {
  static const SlangVocabulary vocabulary;
  return vocabulary;
}

}  // namespace core
