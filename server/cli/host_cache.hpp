// What libclang said of C++ twins, kept between runs.
#pragma once

#include "core/model/host.hpp"
#include "server/cli/compile_cache.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {

/// As `read_host_in_worker`, unless `cache` has what that would give.
core::HostResult read_host_through(const CacheFolder& cache, const core::HostRequest& request, Timeout timeout);

}  // namespace server
