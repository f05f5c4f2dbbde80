#pragma once

#include <cstddef>
#include <string_view>

namespace server {

inline constexpr std::string_view worker_subcommand = "internal-worker";
inline constexpr std::size_t worker_memory_bytes = std::size_t{2} << 30U;

/// Answers compile requests on standard input until it is closed.
int run_worker();

}  // namespace server
