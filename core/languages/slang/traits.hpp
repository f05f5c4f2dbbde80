#pragma once

#include "core/model/language_traits.hpp"

namespace core {

LanguageTraits slang_traits();

}  // namespace core
