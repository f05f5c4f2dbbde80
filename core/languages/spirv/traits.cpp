#include "core/languages/spirv/traits.hpp"

namespace core {

// A module states its own layouts, slots and use, under the names that it has.
LanguageTraits spirv_traits() { return {}; }

}  // namespace core
