#pragma once

#include "core/model/compile.hpp"

namespace core {

/// Sets the cause of a message of glslang, Slang or DXC from its words, as it leaves the backend.
void classify(CompilerMessage& message);

}  // namespace core
