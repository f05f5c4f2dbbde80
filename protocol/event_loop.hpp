#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "protocol/framing.hpp"

namespace protocol {

/// Runs tasks one at a time on the thread that calls `run`, while another thread reads frames.
class EventLoop {
 public:
  using Task = std::function<void()>;

  /// Blocks until it has bytes, and gives their count; 0 at the end. It may still be blocked when the loop is
  /// gone, since Windows cannot wait for an editor's pipe in any other way.
  using Reader = std::function<std::size_t(std::span<char>)>;
  /// Says whether all was written.
  using Writer = std::function<bool(std::string_view)>;

  EventLoop(Reader read, Writer write, Bodies bodies = Bodies::json);
  ~EventLoop();

  /// Returns after `stop`, or once the input has ended and every frame has been handled.
  void run(const std::function<void(FrameReader::Frame)>& on_frame);
  void stop();

  /// Safe on any thread. The task runs after those that are already waiting.
  void post(Task task);
  void repeat(std::chrono::milliseconds interval, Task task);
  /// Writes one frame. Stops the loop if nobody reads the output any more.
  void send(std::string_view body);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace protocol
