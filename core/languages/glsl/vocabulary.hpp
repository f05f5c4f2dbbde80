#pragma once

#include "core/languages/vocabulary.hpp"

namespace core {

const Vocabulary& glsl_vocabulary();

}  // namespace core
