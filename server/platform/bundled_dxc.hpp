// The DXC that the package holds. Microsoft ships one that we can have only for Windows.
#pragma once

#include <optional>
#include <string>

#include "core/base/path.hpp"
#include "core/base/result.hpp"
#include "core/model/dxc_run.hpp"

namespace server::platform {

/// Its library, beside the executable. Empty if there is none.
core::Path bundled_dxc();
/// Such as "1.9.2602.17", without loading it.
std::optional<std::string> bundled_dxc_version();

/// The last argument names the source. Every file comes from `includer`. It can crash, so only workers call it.
core::Result<core::DxcRun> run_bundled_dxc(const core::DxcFlags& arguments, const core::DxcIncluder& includer);

}  // namespace server::platform
