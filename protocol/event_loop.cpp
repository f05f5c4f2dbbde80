#include "protocol/event_loop.hpp"

#include <array>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <mutex>
#include <thread>
#include <vector>

namespace protocol {
namespace asio = boost::asio;

/// The way from the reading thread to a loop that it may outlive.
class Inbox {
 public:
  explicit Inbox(asio::io_context& tasks) : tasks_(&tasks) {}

  void post(EventLoop::Task task) {
    const std::scoped_lock lock{mutex_};
    if (tasks_ != nullptr) asio::post(*tasks_, std::move(task));
  }

  void close() {
    const std::scoped_lock lock{mutex_};
    tasks_ = nullptr;
  }

 private:
  std::mutex mutex_;
  asio::io_context* tasks_;
};

struct EventLoop::State {
  Reader read;
  Writer write;
  Bodies bodies;
  asio::io_context tasks;
  std::shared_ptr<Inbox> inbox = std::make_shared<Inbox>(tasks);
};

EventLoop::EventLoop(Reader read, Writer write, Bodies bodies)
    : state_(std::make_unique<State>(std::move(read), std::move(write), bodies)) {}
EventLoop::~EventLoop() { state_->inbox->close(); }

void EventLoop::run(const std::function<void(FrameReader::Frame)>& on_frame) {
  std::thread{[this, &on_frame, inbox = state_->inbox, read = state_->read, bodies = state_->bodies] {
    FrameReader frames{bodies};
    std::array<char, 65536> chunk{};
    while (const std::size_t size = read(chunk)) {
      frames.feed({chunk.data(), size});
      // As one task, so that no result of other work comes between messages that were sent together.
      std::vector<FrameReader::Frame> whole;
      while (std::optional<FrameReader::Frame> frame = frames.next()) whole.push_back(std::move(*frame));
      inbox->post([this, &on_frame, whole = std::move(whole)]() mutable {
        for (FrameReader::Frame& frame : whole) {
          if (!state_->tasks.stopped()) on_frame(std::move(frame));
        }
      });
    }
    inbox->post([this] { stop(); });
  }}.detach();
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
  if (!state_->write(frame(body))) stop();
}

}  // namespace protocol
