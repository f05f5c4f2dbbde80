#pragma once

#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"

namespace tests {

/// What a real DXC makes of one entry point.
struct DxcAnswer {
  std::string entry_point;
  /// Under our names for them. For D3D they are the used ones, since DXC gives no other a register.
  std::vector<core::CompiledResource> resources;
};

/// For a request that names a DXC: one answer for each entry point, or one for a whole library. An error says
/// why there are none.
core::Result<std::vector<DxcAnswer>> ask_dxc(const core::CompileRequest& request);

}  // namespace tests
