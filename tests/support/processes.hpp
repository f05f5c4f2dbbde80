// What the system says of a running process, and what it can do to one.
#pragma once

#include <vector>

namespace tests {

std::vector<int> children_of(int process);
/// False for a zombie too.
bool is_running(int process);
/// Returns once it has stopped.
void stop(int process);
void resume(int process);
/// Gives it no chance to clean up.
void kill_process(int process);

// Linux alone has these.

/// Whether bytes wait in the pipe that it reads its requests from.
bool has_unread_input(int process);
double resident_megabytes(int process);

}  // namespace tests
