#pragma once

#include "core/sema/dialect.hpp"

namespace core {

const Dialect& slang_dialect();

}  // namespace core
