// The command line that says to DXC what a request says to us.
#pragma once

#include <string>
#include <vector>

#include "core/model/compile.hpp"

namespace core {

using DxcFlags = std::vector<std::string>;

/// Where DXC writes SPIR-V, in the folder that it runs in.
inline constexpr const char* dxc_module_file = "module.spv";

/// Ray tracing shaders, and those whose stage is unknown, are compiled together as a library.
bool stands_alone(const EntryPoint& entry);

/// All but the source file. `request` names a DXC, and `entry` is null for a library.
DxcFlags dxc_flags(const CompileRequest& request, const EntryPoint* entry, bool to_spirv);

}  // namespace core
