#pragma once

#include "core/model/language_traits.hpp"

namespace core {

inline LanguageTraits slang_traits() { return {}; }

}  // namespace core
