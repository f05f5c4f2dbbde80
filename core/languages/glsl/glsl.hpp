#pragma once

#include <memory>

#include "core/languages/language.hpp"

namespace core {

std::unique_ptr<const LanguageSupport> glsl_support();

}  // namespace core
