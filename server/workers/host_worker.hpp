// Each host file is read in a process of its own, so the memory goes back and no compiler waits for it.
#pragma once

#include <stop_token>
#include <string_view>

#include "core/model/host.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {

inline constexpr std::string_view host_worker_subcommand = "internal-host-worker";

/// Answers one request on standard input.
int run_host_worker();

/// Blocks. When the worker itself fails, the result has no stamps.
core::HostResult read_host_in_worker(const core::HostRequest& request, Timeout compile_timeout,
                                     const std::stop_token& stop = {});

}  // namespace server
