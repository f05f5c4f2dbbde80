#pragma once

#include "core/languages/builtin_docs.hpp"

namespace core {

const BuiltinDocs& hlsl_builtin_docs();

}  // namespace core
