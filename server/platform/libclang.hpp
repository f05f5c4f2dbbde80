// Where libclang and the headers that it reads are on this system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/clang_installation.hpp"

namespace server::platform {

/// It is a `core::ClangLoader`.
core::Result<core::ClangInstallation> load_libclang(const std::string& chosen);

/// All in the environment that decides which one is loaded, and which headers it finds.
std::vector<std::string> libclang_environment();

/// Where users get it.
std::string_view libclang_packages();

}  // namespace server::platform
