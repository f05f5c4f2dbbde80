#pragma once

#include "core/model/language_traits.hpp"

namespace core {

inline LanguageTraits spirv_traits() { return {}; }

}  // namespace core
