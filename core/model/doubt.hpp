#pragma once

#include <cstdint>
#include <string>

namespace core {

/// A set of the kinds of fact below.
using FactKinds = std::uint16_t;

namespace fact {
inline constexpr FactKinds offsets = 1U << 0U;
inline constexpr FactKinds automatic_slots = 1U << 1U;
inline constexpr FactKinds stated_slots = 1U << 2U;
inline constexpr FactKinds used = 1U << 3U;         // the build may drop a resource that we find used
inline constexpr FactKinds dead = 1U << 4U;         // it may keep one that only dead code mentions
inline constexpr FactKinds unmentioned = 1U << 5U;  // it may keep one that no code mentions
inline constexpr FactKinds errors = 1U << 6U;       // it may accept what our compiler rejects
inline constexpr FactKinds formats = 1U << 7U;
inline constexpr FactKinds locations = 1U << 8U;  // of inputs and outputs that state none

inline constexpr FactKinds slots = automatic_slots | stated_slots;
inline constexpr FactKinds unused = dead | unmentioned;
inline constexpr FactKinds use = used | unused;
inline constexpr FactKinds values = offsets | slots | use | formats | locations;
inline constexpr FactKinds all = values | errors;
}  // namespace fact

/// Something about a shader's build that we do not follow, and that could change some facts.
struct Doubt {
  FactKinds unknown = 0;
  std::string cause;  // "the build passes -Od"
  std::string flag;   // without its values; empty when no flag is the cause
  bool is_unknown_flag = false;
};

}  // namespace core
