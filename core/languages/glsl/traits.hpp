#pragma once

#include "core/model/language_traits.hpp"

namespace core {

inline LanguageTraits glsl_traits() { return {}; }

}  // namespace core
