#include "core/backends/spirv/assembly_text.hpp"

#include <unordered_map>

#include "core/base/text.hpp"

namespace core::spirv {
namespace {

struct Word {
  std::string_view text;
  AssemblyPlace place;
};

bool is_space(char character) { return std::string_view{" \t\r\n"}.contains(character); }

/// As for the assembler, a word ends at a space or a comment that is neither quoted nor escaped.
std::size_t word_size(std::string_view text) {
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      is_quoted = !is_quoted;
    } else if (!is_quoted && (is_space(text[at]) || text[at] == ';')) {
      return at;
    }
  }
  return text.size();
}

/// A comment is one word.
std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words;
  for (AssemblyPlace place{1, 1}; !text.empty();) {
    std::string_view word = text.substr(0, 1);
    if (!is_space(text[0])) {
      word = text.substr(0, text[0] == ';' ? text.find('\n') : word_size(text));
      words.push_back({word, place});
    }
    for (const char character : word)
      place =
          character == '\n' ? AssemblyPlace{place.line + 1, 1} : AssemblyPlace{place.line, place.column + 1};
    text.remove_prefix(word.size());
  }
  return words;
}

bool is_comment(const Word& word) { return word.text.starts_with(';'); }

bool is_opcode(std::string_view word) {
  return word.size() > 2 && word.starts_with("Op") && word[2] >= 'A' && word[2] <= 'Z';
}

std::optional<std::uint32_t> minor_version_of(const std::vector<Word>& words) {
  constexpr std::string_view label = "; Version: 1.";
  for (const Word& word : words) {
    if (!is_comment(word)) break;
    if (word.text.starts_with(label)) return parse_decimal(trim(word.text.substr(label.size())));
  }
  return std::nullopt;
}

}  // namespace

AssemblyText scan_assembly(std::string_view text) {
  std::vector<Word> words = words_of(text);
  AssemblyText result{.minor_version = minor_version_of(words)};
  std::erase_if(words, is_comment);

  std::unordered_map<std::string_view, std::size_t> definitions;
  std::vector<Word> uses;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const Word& word = words[at];
    if (word.text.starts_with('%') && at + 1 < words.size() && words[at + 1].text == "=") {
      result.instructions.push_back(word.place);
      const bool is_new = definitions.try_emplace(word.text, result.ids.size()).second;
      if (!is_new && !result.bad_id) result.bad_id = {std::string{word.text} + " is defined twice", word.place};
      result.ids.push_back({.name = std::string{word.text}, .definition = word.place});
    } else if (word.text.starts_with('%')) {
      uses.push_back(word);
    } else if (is_opcode(word.text) && (at == 0 || words[at - 1].text != "=")) {
      result.instructions.push_back(word.place);
    }
  }
  for (const Word& use : uses) {
    if (const auto found = definitions.find(use.text); found != definitions.end()) {
      result.ids[found->second].uses.push_back(use.place);
    } else if (!result.bad_id) {
      result.bad_id = {std::string{use.text} + " is not defined", use.place};
    }
  }
  return result;
}

}  // namespace core::spirv
