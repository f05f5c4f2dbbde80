// Which variables are resources, and what they are called. Reflection and tracing both ask here, so they agree.
#pragma once

#include "core/backends/spirv/module_index.hpp"
#include "core/model/type.hpp"

namespace core::spirv {

struct ResourceVariable {
  std::string name;  // its own, else its block's, else `%12`; `name%12` if an earlier variable has that name
  ResourceKind kind = ResourceKind::unknown;
  Instruction element;                     // its type without the arrays of descriptors
  std::uint32_t dimensions = 0;            // of those arrays
  std::optional<std::uint64_t> count = 1;  // of descriptors; 0 when unbounded
};

using ResourceVariables = std::map<Id, ResourceVariable>;

ResourceVariables resource_variables(const ModuleIndex& module);

}  // namespace core::spirv
