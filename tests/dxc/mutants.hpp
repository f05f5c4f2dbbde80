// The slips of a hand at a keyboard, made at random in real code.
#pragma once

#include <optional>
#include <string>

#include "core/workspace/unit.hpp"
#include "tests/support/dice.hpp"

namespace tests {

struct Mutant {
  std::string_view kind;
  core::Path path;
  std::uint32_t line = 0;
  std::string text;  // of the whole file
};

/// One change to the code that is compiled, in the unit's own file if that has any. Each kind of change is as
/// likely as any other for which the file has a place.
std::optional<Mutant> mutate(const core::Unit& unit, Dice& dice);

}  // namespace tests
