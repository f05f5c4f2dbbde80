#pragma once

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <string>

#include "core/project/programs.hpp"
#include "server/platform/environment.hpp"

namespace tests {

/// The executable that SHADELENS_DXC names. Without one the test is skipped, and in CI it fails.
/// Call it outside any assertion, which would take the skip for a failure.
inline std::string real_dxc() {
  core::set_program_finder(server::platform::find_program);
  if (const char* path = std::getenv("SHADELENS_DXC")) return path;
  constexpr auto why = "SHADELENS_DXC names no DXC. ./dev sets one up where Wine is installed";
  if (std::getenv("CI") != nullptr) FAIL(why);
  SKIP(why);
  return {};
}

}  // namespace tests
