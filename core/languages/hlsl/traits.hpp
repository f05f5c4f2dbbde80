#pragma once

#include "core/model/language_traits.hpp"

namespace core {

inline LanguageTraits hlsl_traits() { return {}; }

}  // namespace core
