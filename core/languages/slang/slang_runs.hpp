// Slang lays out only a module that has no error, and shows use only in SPIR-V. So one answer may take several
// runs: of the text, of the text with newer rules worked around, of its skeleton, and for Vulkan.
#pragma once

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// As LanguageSupport::compile.
CompileResult run_slang(CompileRequest request, const Declarations& source, Compiler& compiler,
                        const CompileResult* previous);

}  // namespace core
