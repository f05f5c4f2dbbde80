// The families of instructions that tracing tells apart.
#pragma once

#include "core/backends/spirv/module_index.hpp"
#include "core/model/usage.hpp"

namespace core::spirv {

struct OperandUse {
  std::size_t operand = 0;  // among those that are ids
  AccessMode mode = AccessMode::read;
};

/// What an instruction does through a pointer. Copies of memory have two, and are left out.
std::optional<OperandUse> pointer_use_of(spv::Op opcode);

/// What an instruction does to the images, samplers and acceleration structures among its operands.
/// Empty for those that only pass handles on.
std::optional<AccessMode> handle_use_of(spv::Op opcode);

/// Whether its result depends on all of its operands, and on nothing else.
bool is_arithmetic(spv::Op opcode);

/// Whether it combines or exchanges values between invocations.
bool is_group_operation(spv::Op opcode);

/// Whether it tells something about a ray query and leaves the query as it is.
bool reads_ray_query(spv::Op opcode);

}  // namespace core::spirv
