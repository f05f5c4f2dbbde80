#pragma once

#include "core/model/clang_installation.hpp"
#include "core/model/host.hpp"

namespace core {

/// Loads libclang and parses a C++ file, which takes seconds and can crash, so only a worker calls it.
HostResult read_host_types(const HostRequest& request, ClangLoader load);

}  // namespace core
