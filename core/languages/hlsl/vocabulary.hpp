#pragma once

#include "core/languages/vocabulary.hpp"

namespace core {

/// Slang's is derived from it.
class HlslVocabulary : public Vocabulary {
 public:
  [[nodiscard]] Words words(WordKind kind, const Surroundings& here) const override;
  [[nodiscard]] Words words_after(Tokens directive, const Surroundings& here) const override;
  [[nodiscard]] Words strings_of(std::string_view attribute) const override;
  [[nodiscard]] std::function<bool(std::string_view)> builtin_filter(const Surroundings& here) const override;
  [[nodiscard]] bool is_common(std::string_view word) const override;

 protected:
  [[nodiscard]] virtual bool has_templates(const Surroundings& here) const;
};

const Vocabulary& hlsl_vocabulary();

}  // namespace core
