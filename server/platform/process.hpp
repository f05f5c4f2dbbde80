// Starts, confines and ends processes.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace server::platform {

#ifdef _WIN32
using SystemHandle = void*;
#else
using SystemHandle = int;
#endif

struct Child {
  int id = 0;
  // Our ends of its pipes, for Asio to take over.
  SystemHandle its_output{};
  SystemHandle its_input{};
  // Windows alone has these.
  SystemHandle process{};
  SystemHandle job{};
};

struct Ending {
  std::string description;  // as in "signal 11 (Segmentation fault)"
  bool is_success = false;
};

/// On Linux it leads to the running executable even after that has been replaced, which Windows forbids.
core::Path this_executable();

/// The child's standard input and output are the pipes. It shares our standard error, and our variables
/// but for `changes`: a name removes one, and `NAME=VALUE` adds one.
core::Result<Child> spawn(const core::Path& executable, const std::vector<std::string>& arguments,
                          const std::vector<std::string>& changes = {});
/// Whether the child has ended, which leaves it for `finish` to collect.
bool has_ended(const Child& child);
/// Kills the child if it still runs. Call it once.
Ending finish(const Child& child);
bool process_exists(int id);

/// Runs a program in `folder` with no input, and gives its exit status. Its output and its errors go to the
/// files of those names there. It has our limits, and is killed when we end.
core::Result<int> run_to_end(const core::Path& executable, const std::vector<std::string>& arguments,
                             const core::Path& folder, const char* output, const char* errors);
/// Prepares a worker: a cap on its memory, no dump or dialog when it crashes, and no output but frames.
void confine_worker(std::size_t memory_bytes);

}  // namespace server::platform
