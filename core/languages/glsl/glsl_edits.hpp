#pragma once

#include "core/languages/edit_spelling.hpp"

namespace core {

const EditSpelling& glsl_spelling();

}  // namespace core
