#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "protocol/framing.hpp"

namespace protocol {

/// Runs tasks one at a time on the thread that calls `run`, while another thread reads frames.
class EventLoop {
 public:
  using Task = std::function<void()>;

  /// Takes over both file descriptors.
  EventLoop(int input, int output, Bodies bodies = Bodies::json);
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
