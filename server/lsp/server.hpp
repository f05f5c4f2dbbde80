#pragma once

#include <chrono>
#include <optional>

namespace server {

/// Serves LSP on standard input and output, and gives the exit status that the protocol asks for.
int run_language_server(std::chrono::duration<double> compile_timeout, std::optional<int> client_process);

}  // namespace server
