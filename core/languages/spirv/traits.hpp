#pragma once

#include "core/model/language_traits.hpp"

namespace core {

LanguageTraits spirv_traits();

}  // namespace core
