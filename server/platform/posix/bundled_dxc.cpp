#include "server/platform/bundled_dxc.hpp"

namespace server::platform {

core::Path bundled_dxc() { return {}; }

std::optional<std::string> bundled_dxc_version() { return std::nullopt; }

core::Result<core::DxcRun> run_bundled_dxc(const core::DxcFlags& /*arguments*/,
                                           const core::DxcIncluder& /*includer*/) {
  return core::fail("this package holds none");
}

}  // namespace server::platform
