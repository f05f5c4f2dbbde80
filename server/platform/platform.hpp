// Every call to the operating system that the standard library and Asio do not make for us.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/base/result.hpp"

namespace server::platform {

struct Streams {
  int input = -1;
  int output = -1;
};

struct Child {
  int id = 0;
  Streams pipes;  // ours: we read `input` and write `output`
};

inline constexpr const char* this_executable = "/proc/self/exe";

/// The child's standard input and output are the pipes. It shares our standard error, and our variables
/// but for those in `unset`.
core::Result<Child> spawn(const std::string& executable, const std::vector<std::string>& arguments,
                          const std::vector<std::string>& unset = {});
/// Whether the child has ended, which leaves it for `finish` to collect.
bool has_ended(int child);
/// Kills the child if it still runs, and says how it ended, as in "signal 11 (Segmentation fault)".
std::string finish(int child);
inline constexpr std::string_view killed = "signal 9 ";
inline constexpr std::string_view succeeded = "exit status 0";
bool process_exists(int id);

/// Runs a program in `folder` with no input, and gives its exit status. Its output and its errors go to the
/// files of those names there. It has our limits, and is killed when we end.
core::Result<int> run_to_end(const std::string& executable, const std::vector<std::string>& arguments,
                             const std::string& folder, const char* output, const char* errors);
/// A new folder that only we can enter, whose path starts with `prefix`.
core::Result<std::string> make_private_folder(const std::string& prefix);

/// Waits until no other process has locked `folder`, and holds it for as long as the result lives.
core::Result<std::shared_ptr<void>> lock_folder(const std::string& folder);

/// Moves standard input and output aside for frames, so that nothing a library prints can get among them.
Streams claim_standard_streams();
/// Prepares a worker: a cap on its memory, no core dumps, no output but frames, and an end when `input` is
/// closed.
void confine_worker(int input, std::size_t memory_bytes);

void ignore_broken_pipes();
bool stdout_is_terminal();
bool stderr_is_terminal();

}  // namespace server::platform
