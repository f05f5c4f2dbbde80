#pragma once

#include "core/model/language_traits.hpp"

namespace core {

LanguageTraits glsl_traits();

}  // namespace core
