#include "core/languages/vocabulary.hpp"

#include "core/base/text.hpp"

namespace core {

void add_words(Words& words, std::string_view texts, std::string_view detail) {
  for (const std::string_view text : split(texts, ' ')) words.push_back({text, detail});
}

std::string each_joined(std::string_view heads, std::string_view tails) {
  std::vector<std::string> all;
  for (const std::string_view head : split(heads, ' ')) {
    for (const std::string_view tail : split(tails, ' '))
      all.push_back(fmt::format("{}{}", head == "-" ? "" : head, tail == "-" ? "" : tail));
  }
  return join(all, " ");
}

Words words_of_c(WordKind kind) {
  Words words;
  switch (kind) {
    case WordKind::statement:
      add_words(words, "if else for while do switch case default break continue return const struct");
      break;
    case WordKind::declaration: add_words(words, "struct const void in out inout uniform"); break;
    case WordKind::value: add_words(words, "true false"); break;
    case WordKind::directive:
      add_words(words, "include define undef if ifdef ifndef elif else endif pragma error line");
      break;
    default: break;
  }
  return words;
}

}  // namespace core
