#pragma once

#include <cstddef>
#include <string_view>

#include "server/platform/streams.hpp"

namespace server {

inline constexpr std::string_view worker_subcommand = "internal-worker";
inline constexpr std::size_t worker_memory_bytes = std::size_t{2} << 30U;

/// Confines this process, which ends when its input does. Gives the streams for its frames.
platform::Streams become_worker();

/// Answers compile requests on standard input until it is closed.
int run_worker();

}  // namespace server
