#include "core/layout/member_names.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "core/base/text.hpp"

namespace core {
namespace {

bool is_upper(char c) { return std::isupper(static_cast<unsigned char>(c)) != 0; }
bool is_lower(char c) { return std::islower(static_cast<unsigned char>(c)) != 0; }

/// Less a scope, and the `m_`, `g_` or `u` that says where it lives.
std::string_view without_prefix(std::string_view name) {
  name.remove_prefix(std::min(name.rfind(':') + 1, name.size()));
  const bool has_prefix =
      name.size() > 2 && std::string_view{"mgu"}.contains(name[0]) && (name[1] == '_' || is_upper(name[1]));
  return name.substr(has_prefix ? 1 : 0);
}

bool is_padding_word(std::string_view word) {
  return is_one_of(word, {"pad", "padding", "unused", "reserved", "dummy"});
}

}  // namespace

std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  char previous = '_';
  for (const char c : without_prefix(name)) {
    if (is_upper(c) ? !is_upper(previous) : is_lower(c) && !is_lower(previous) && !is_upper(previous))
      words.emplace_back();
    if (is_upper(c) || is_lower(c)) words.back() += lowercase({&c, 1});
    previous = c;
  }
  return words;
}

std::string plain_name(std::string_view name) {
  std::string plain = lowercase(without_prefix(name));
  std::erase(plain, '_');
  return plain;
}

bool is_padding_name(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  if (words.empty()) return name.starts_with('_') && name.size() < 3;  // `_11` is in a matrix
  return is_padding_word(words.front()) && (words.size() == 1 || words[1].size() == 1);
}

bool may_be_padding(std::string_view name) {
  return is_padding_name(name) || std::ranges::any_of(words_in(name), is_padding_word);
}

}  // namespace core
