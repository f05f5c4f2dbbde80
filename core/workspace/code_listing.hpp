#pragma once

#include <string>

#include "core/base/result.hpp"
#include "core/workspace/unit.hpp"

namespace core {

struct CodeListing {
  std::string entry_point;
  CodeForm form = CodeForm::spirv;
  std::string compiler;  // HLSL's is not the one that builds it
  Disassembly code;
};

/// What one entry point, by default the first, compiles to. Blocks while `compiler` works.
Result<CodeListing> list_code(const Unit& unit, const std::string& entry_point, CodeForm form,
                              Compiler& compiler);

}  // namespace core
