// What POSIX has no call for. A system implements these, `this_executable` and `FolderWatch` in a folder of its
// own, as linux/ does.
#pragma once

#include <string>
#include <vector>

namespace server::platform {

/// Has this process killed when the thread that started it ends, even if it is stopped. Safe after `fork`.
bool end_with_parent();
/// What lists of processes call this one.
void set_process_name(const char* name);
/// Added to a worker's environment.
std::vector<std::string> worker_variables();

}  // namespace server::platform
