#pragma once

#include "core/sema/dialect.hpp"

namespace core {

const Dialect& glsl_dialect();

}  // namespace core
