#pragma once

#include "core/languages/vocabulary.hpp"

namespace core {

const Vocabulary& slang_vocabulary();

}  // namespace core
