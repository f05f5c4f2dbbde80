// Standard input, output and error.
#pragma once

namespace server::platform {

struct Streams {
  int input = -1;
  int output = -1;
};

/// Moves standard input and output aside for frames, so that nothing a library prints can get among them.
Streams claim_standard_streams();
/// Makes a write to a closed pipe an error, and not the end of the process.
void ignore_broken_pipes();

/// It is a terminal, and the user has not set NO_COLOR.
bool stdout_takes_colour();
bool stderr_is_terminal();

}  // namespace server::platform
