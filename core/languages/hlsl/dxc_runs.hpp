// DXC is run once for each entry point, and tells the shader its stage in a macro. A file that tests that macro
// is another shader for each stage, and may have entry points that only one stage sees.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

struct DxcRun {
  std::optional<Stage> profile;  // empty for entry points whose stage is unknown
  std::vector<EntryPoint> entry_points;
};

using EntryPointsOf = std::function<std::vector<EntryPoint>(std::optional<Stage> profile)>;

/// The readings that must take the place of `first`, or none if it holds for every entry point. `stated` are
/// the entry points of the settings, and `entry_points_of` reads the file again.
std::vector<DxcRun> dxc_runs(const Declarations& first, const std::vector<EntryPoint>& stated,
                             const EntryPointsOf& entry_points_of);

}  // namespace core
