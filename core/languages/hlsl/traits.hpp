#pragma once

#include "core/model/language_traits.hpp"

namespace core {

/// What HLSL has in common with the languages that grew out of it.
LanguageTraits hlsl_family_traits();

LanguageTraits hlsl_traits();

}  // namespace core
