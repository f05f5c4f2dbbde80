// With no DXC, Slang compiles HLSL to SPIR-V, whose optimised code shows which resources are used. It is
// another language, so where it fails, use stays unproven and nothing is reported.
#pragma once

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

void prepare_for_slang(CompileRequest& request, const ReadOptions& options);

void add_use_by_slang(CompileResult& result, const CompileRequest& request, const Declarations& source,
                      Compiler& compiler);

}  // namespace core
