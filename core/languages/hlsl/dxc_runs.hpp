// DXC is run once for each entry point, and tells the shader its stage in a macro. A file that tests that macro
// is another shader for each stage, and may have entry points that only one stage sees.
#pragma once

#include <vector>

#include "core/languages/language.hpp"

namespace core {

/// As LanguageSupport::stage_runs.
std::vector<StageRun> dxc_runs(const Declarations& first, const std::vector<EntryPoint>& stated,
                               const EntryPointsOf& entry_points_of);

}  // namespace core
