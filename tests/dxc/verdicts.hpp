#pragma once

#include <string>

#include "core/workspace/workspace.hpp"

namespace tests {

/// On the first target of a file. Each error is empty when there is none.
struct ErrorVerdicts {
  std::string ours;  // with no DXC
  std::string dxcs;
};

/// An error when the file is not a shader in HLSL, or when DXC gives no verdict, as when it crashes.
core::Result<ErrorVerdicts> error_verdicts(const std::string& dxc, const core::Path& path,
                                           core::UserSettings user, core::Workspace& workspace,
                                           core::Compiler& compiler);

}  // namespace tests
