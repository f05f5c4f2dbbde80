#pragma once

#include <memory>

#include "core/languages/language.hpp"

namespace core {

std::unique_ptr<const LanguageSupport> slang_support();

}  // namespace core
