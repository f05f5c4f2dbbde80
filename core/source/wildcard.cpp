#include "core/source/wildcard.hpp"

#include <algorithm>
#include <array>
#include <locale>
#include <optional>
#include <utility>

namespace core {

namespace {

constexpr auto character_classes = std::to_array<std::pair<std::string_view, std::ctype_base::mask>>({
    {"[:alnum:]", std::ctype_base::alnum},
    {"[:alpha:]", std::ctype_base::alpha},
    {"[:blank:]", std::ctype_base::blank},
    {"[:cntrl:]", std::ctype_base::cntrl},
    {"[:digit:]", std::ctype_base::digit},
    {"[:graph:]", std::ctype_base::graph},
    {"[:lower:]", std::ctype_base::lower},
    {"[:print:]", std::ctype_base::print},
    {"[:punct:]", std::ctype_base::punct},
    {"[:space:]", std::ctype_base::space},
    {"[:upper:]", std::ctype_base::upper},
    {"[:xdigit:]", std::ctype_base::xdigit},
});

unsigned char folded(char c, bool ignores_case) {
  return static_cast<unsigned char>(ignores_case && c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/// Takes one character, and its backslash, off the front of `pattern`.
unsigned char take_literal(std::string_view& pattern, bool ignores_case) {
  if (pattern.size() > 1 && pattern.front() == '\\') pattern.remove_prefix(1);
  return folded(std::exchange(pattern, pattern.substr(1)).front(), ignores_case);
}

/// Takes a class, a range or a character of a set off the front of `pattern`, and says whether it has `c`.
bool take_member(std::string_view& pattern, char c, bool ignores_case) {
  for (const auto& [name, mask] : character_classes) {
    if (!pattern.starts_with(name)) continue;
    pattern.remove_prefix(name.size());
    return std::use_facet<std::ctype<char>>(std::locale::classic()).is(mask, c);
  }
  const unsigned char low = take_literal(pattern, ignores_case);
  unsigned char high = low;
  if (pattern.size() > 1 && pattern[0] == '-' && pattern[1] != ']') {
    pattern.remove_prefix(1);
    high = take_literal(pattern, ignores_case);
  }
  return low <= folded(c, ignores_case) && folded(c, ignores_case) <= high;
}

/// The same for a whole set. Empty, with nothing taken, when its bracket is never closed.
std::optional<bool> take_set(std::string_view& pattern, char c, bool ignores_case) {
  std::string_view rest = pattern.substr(1);
  const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
  if (is_negated) rest.remove_prefix(1);
  bool has_it = false;
  // A `]` that comes first is a member.
  for (bool is_first = true; !rest.empty() && (is_first || rest.front() != ']'); is_first = false)
    has_it |= take_member(rest, c, ignores_case);
  if (rest.empty()) return std::nullopt;
  pattern = rest.substr(1);
  return has_it != is_negated;
}

/// The same for whatever stands for one character.
bool take_element(std::string_view& pattern, char c, bool ignores_case) {
  if (pattern.empty() || pattern == "\\") return false;
  if (pattern.front() == '[') {
    if (const std::optional<bool> has_it = take_set(pattern, c, ignores_case)) return *has_it;
  }
  const bool is_any = pattern.front() == '?';
  return take_literal(pattern, ignores_case) == folded(c, ignores_case) || is_any;
}

}  // namespace

bool matches_wildcard(std::string_view pattern, std::string_view name, bool ignores_case) {
  // Only the last star need ever take more: whatever an earlier one could take, it can.
  std::optional<std::string_view> after_star;
  std::string_view left_by_star;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      left_by_star = name;
    } else if (take_element(pattern, name.front(), ignores_case)) {
      name.remove_prefix(1);
    } else if (after_star) {
      pattern = *after_star;
      left_by_star.remove_prefix(1);
      name = left_by_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace core
