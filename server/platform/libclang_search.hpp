// What libclang.cpp asks of the system. posix/ and windows/ implement it.
#pragma once

#include <string>
#include <vector>

#include "core/model/clang_installation.hpp"

namespace server::platform {

/// The likeliest first. `clang` is the compiler on PATH, or empty.
std::vector<std::string> likely_libclangs(const core::Path& clang);

/// Each holds one folder for each release of a standard library or an SDK, which clang finds by itself.
std::vector<core::Path> folders_of_releases();

/// With only the include folders that the system has whatever the environment says. The error is the loader's.
core::Result<core::ClangInstallation> open_libclang(const std::string& name);

}  // namespace server::platform
