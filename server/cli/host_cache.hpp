// What was read of twins, kept between runs.
#pragma once

#include <optional>

#include "core/host/bindings/binding_check.hpp"
#include "core/model/host.hpp"
#include "server/cli/compile_cache.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {

/// As `read_host_in_worker`, unless `cache` has what that would give, or libclang is already known to be
/// missing. Safe on any thread. Only for a command that ends: it does not see files appear after its first
/// call.
core::HostResult read_host_through(const std::optional<CacheFolder>& cache, const core::HostRequest& request,
                                   Timeout timeout);

core::ProvisionCache provision_cache_in(const CacheFolder& cache);

}  // namespace server
