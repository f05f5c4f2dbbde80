// Standard input, output and error.
#pragma once

#include <functional>
#include <span>
#include <string_view>

namespace server::platform {

/// Both block.
struct Streams {
  std::function<std::size_t(std::span<char>)> read;  // gives 0 at the end
  std::function<bool(std::string_view)> write;       // says whether all was written
};

/// Makes them carry bytes as they are, shown as UTF-8 in a terminal, and makes a write to a closed pipe an
/// error and not the end of the process.
void prepare_standard_streams();
/// Moves standard input and output aside for frames, so that nothing a library prints can get among them.
Streams claim_standard_streams();

/// These take ANSI escapes.
bool stdout_is_terminal();
bool stderr_is_terminal();

/// It is a terminal, and the user has not set NO_COLOR.
bool stdout_takes_colour();

}  // namespace server::platform
