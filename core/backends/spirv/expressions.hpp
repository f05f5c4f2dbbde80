// The results of the instructions that touch no memory.
#pragma once

#include "core/backends/spirv/code.hpp"
#include "core/backends/spirv/inputs.hpp"
#include "core/backends/spirv/resource_variables.hpp"
#include "core/backends/spirv/values.hpp"

namespace core::spirv {

/// What stays the same while one entry point is traced. It owns nothing.
struct Program {
  const ModuleIndex* module;
  const Code* code;
  const ResourceVariables* resources;
  const Inputs* inputs;

  [[nodiscard]] Instruction type_of(Id value) const { return code->type_of(*module, value); }
};

/// `operands` has a value for each of `operation.ids`. An instruction that is not understood gives unknown.
ValueId evaluate(const Program& program, Values& values, const Operation& operation,
                 std::span<const ValueId> operands);

}  // namespace core::spirv
