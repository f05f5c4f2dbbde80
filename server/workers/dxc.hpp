#pragma once

#include "core/model/compile.hpp"

namespace server {

/// Calls the bundled DXC, or runs the user's in a temporary folder. Only a worker calls it, so that DXC has the
/// worker's limits and ends with it.
core::CompileResult run_dxc(const core::CompileRequest& request);

}  // namespace server
