#pragma once

#include <chrono>
#include <expected>
#include <memory>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "server/platform/process.hpp"

namespace server {

/// A process that speaks frames on its standard input and output. It is killed with this object.
class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  enum class Failure : std::uint8_t { closed, timed_out };

  static core::Result<std::unique_ptr<ChildProcess>> start(
      const core::Path& executable, const std::vector<std::string>& arguments,
      const std::vector<std::string>& variable_changes = {});
  ~ChildProcess();

  /// After a failure of either, the process is only good for `finish`.
  std::expected<void, Failure> write(std::string_view bytes, Deadline deadline);
  std::expected<std::string, Failure> read_frame(Deadline deadline);
  /// Closes the input of a program that reads to its end.
  void end_input();
  /// For a program that speaks no frames: all that it prints, if it then ends well.
  core::Result<std::string> output(Deadline deadline);
  /// Makes a `write` or `read_frame` on another thread, and every later one, fail at once.
  void interrupt();

  [[nodiscard]] int id() const;
  [[nodiscard]] bool has_ended() const;
  /// Kills it if it still runs, and says how it ended.
  const platform::Ending& finish();

 private:
  struct State;
  explicit ChildProcess(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace server
