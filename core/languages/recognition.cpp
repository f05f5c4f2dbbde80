#include "core/languages/recognition.hpp"

#include <algorithm>

#include "core/languages/language.hpp"

namespace core {
namespace {

std::optional<Guess<Language>> language_from_content(Tokens file) {
  std::optional<Guess<Language>> best;
  std::size_t most_words = 0;
  for (const Language language : all_languages()) {
    TextSigns signs = support_of(language).signs_in(file);
    if (!signs.proof.empty()) return Guess{language, std::move(signs.proof)};
    if (signs.word_count == most_words) best.reset();
    if (signs.word_count > most_words) best = {language, "from its types and keywords"};
    most_words = std::max(most_words, signs.word_count);
  }
  return best;
}

/// A bundled language makes each of these claims.
Language owner_by(bool FileTypes::* claim) {
  const auto languages = all_languages();
  return *std::ranges::find_if(languages,
                               [claim](Language language) { return info_of(language).files.*claim; });
}

}  // namespace

std::optional<Guess<Language>> guess_language(const Path& path, Tokens file) {
  if (const auto language = language_by_extension(path)) return Guess{*language, "from its extension"};
  if (is_in_other_language(path, file)) return std::nullopt;
  if (auto guess = language_from_content(file)) return guess;
  if (!has_stage_extension(path) && !file.empty()) return std::nullopt;
  return Guess{owner_by(&FileTypes::owns_stage_extensions), "the default for its extension"};
}

Language language_of_header(const Path& path, Tokens file) {
  const std::optional<Guess<Language>> guess = guess_language(path, file);
  return guess ? guess->value : owner_by(&FileTypes::owns_plain_headers);
}

bool looks_like_shader(Tokens file) {
  // C# and F# have variables called `shader` and `layout` too.
  return language_from_content(file) && std::ranges::any_of(all_languages(), [file](Language language) {
           const TextSigns signs = support_of(language).signs_in(file);
           return signs.has_shader_word || !signs.proof.empty();
         });
}

}  // namespace core
