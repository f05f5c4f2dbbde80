// The command line that says to DXC what a request says to us.
#pragma once

#include <string>
#include <vector>

#include "core/model/compile.hpp"
#include "core/model/dxc_run.hpp"

namespace core {

/// Where the `dxc` program writes SPIR-V, in the folder that it runs in.
inline constexpr const char* dxc_module_file = "module.spv";

/// Ray tracing shaders, and those whose stage is unknown, are compiled together as a library.
bool stands_alone(const EntryPoint& entry);

/// The flags that decide which HLSL is valid, and that a project need not state.
struct DxcDialect {
  unsigned hlsl_version = 0;
  unsigned shader_model = 0;        // the 6 of 6.x is implied
  bool adds_compatibility = false;  // -Gec

  bool operator==(const DxcDialect&) const = default;
};

/// What the project states, and our defaults for the rest.
DxcDialect usual_dialect(const CompileRequest& request);

/// All but the source file. `request` names a DXC, and `entry` is null for a library. Without `chosen`, the
/// dialect is the usual one.
DxcFlags dxc_flags(const CompileRequest& request, const EntryPoint* entry, bool to_spirv,
                   std::optional<DxcDialect> chosen = std::nullopt);

}  // namespace core
