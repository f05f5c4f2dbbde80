#include "core/source/wildcard.hpp"

#include <fnmatch.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <string>

#include "tests/support/dice.hpp"

namespace tests {

TEST_CASE("wildcards match as the C library's fnmatch does") {
  static constexpr std::array pieces{"a",           "B",
                                     "1",           ".",
                                     "-",           "]",
                                     "*",           "*",
                                     "?",           "\\*",
                                     "\\a",         "[ab]",
                                     "[!a]",        "[^B1]",
                                     "[a-c]",       "[A-C]",
                                     "[]a]",        "[!]]",
                                     "[a-]",        "[\\]]",
                                     "[[:digit:]]", "[![:alpha:].]",
                                     "[[:upper:]]", "\xC3\xA9"};
  static constexpr std::array endings{"", "", "", "", "", "[", "[a", "\\"};
  static constexpr std::array letters{"a", "a", "A", "b", "B", "1", ".", "-", "]", "[", "*", "\xC3\xA9"};
  Dice dice{1};
  int matched = 0;
  for (int round = 0; round < 50'000; ++round) {
    std::string pattern;
    std::string name;
    for (unsigned left = dice.between(0, 4); left > 0; --left) pattern += dice.one_of(pieces);
    pattern += dice.one_of(endings);
    for (unsigned left = dice.between(0, 4); left > 0; --left) name += dice.one_of(letters);
    const bool ignores_case = dice.one_in(2);
    const bool expected = fnmatch(pattern.c_str(), name.c_str(), ignores_case ? FNM_CASEFOLD : 0) == 0;
    if (core::matches_wildcard(pattern, name, ignores_case) != expected)
      FAIL("'" << pattern << "' on '" << name << "', ignoring case: " << ignores_case);
    matched += expected ? 1 : 0;
  }
  CHECK(matched > 1000);
}

}  // namespace tests
