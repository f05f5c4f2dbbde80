#include "protocol/event_loop.hpp"

#include <array>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/asio/write.hpp>
#include <thread>

namespace protocol {
namespace asio = boost::asio;

struct EventLoop::State {
  State(int input_descriptor, int output_descriptor, Bodies bodies)
      : input(reading, input_descriptor), output(tasks, output_descriptor), frames(bodies) {}

  void read_more(const std::function<void(FrameReader::Frame)>& on_frame) {
    input.async_read_some(
        asio::buffer(chunk), [this, &on_frame](boost::system::error_code error, std::size_t size) {
          frames.feed({chunk.data(), size});
          while (std::optional<FrameReader::Frame> frame = frames.next()) {
            asio::post(tasks, [&on_frame, frame = std::move(*frame)]() mutable { on_frame(std::move(frame)); });
          }
          if (error) {
            asio::post(tasks, [this] { tasks.stop(); });
          } else {
            read_more(on_frame);
          }
        });
  }

  asio::io_context tasks;
  asio::io_context reading;
  asio::readable_pipe input;
  asio::writable_pipe output;
  FrameReader frames;
  std::array<char, 65536> chunk{};
};

EventLoop::EventLoop(int input, int output, Bodies bodies)
    : state_(std::make_unique<State>(input, output, bodies)) {}
EventLoop::~EventLoop() = default;

void EventLoop::run(const std::function<void(FrameReader::Frame)>& on_frame) {
  state_->read_more(on_frame);
  const std::jthread reader{[this](const std::stop_token& stop) {
    const std::stop_callback interrupt{stop, [this] { state_->reading.stop(); }};
    state_->reading.run();
  }};
  const auto keep_running = asio::make_work_guard(state_->tasks);
  state_->tasks.run();
}

void EventLoop::stop() { state_->tasks.stop(); }

void EventLoop::post(Task task) { asio::post(state_->tasks, std::move(task)); }

void EventLoop::repeat(std::chrono::milliseconds interval, Task task) {
  const auto timer = std::make_shared<asio::steady_timer>(state_->tasks, interval);
  timer->async_wait([this, timer, interval, task = std::move(task)](boost::system::error_code /*error*/) {
    task();
    repeat(interval, task);
  });
}

void EventLoop::send(std::string_view body) {
  boost::system::error_code error;
  asio::write(state_->output, asio::buffer(frame(body)), error);
  if (error) stop();
}

}  // namespace protocol
