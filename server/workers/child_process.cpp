#include "server/workers/child_process.hpp"

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/asio/write.hpp>
#include <thread>

#include "protocol/framing.hpp"

namespace server {
namespace asio = boost::asio;

struct ChildProcess::State {
  explicit State(const platform::Child& started)
      : child(started), input(io, child.its_output), output(io, child.its_input) {}

  /// Runs the operation that `start` begins. Gives the number of bytes that it moved.
  std::expected<std::size_t, Failure> await(Deadline deadline, const auto& start) {
    outcome.reset();
    start([this](boost::system::error_code error, std::size_t size) {
      outcome = error ? std::expected<std::size_t, Failure>{std::unexpect, Failure::closed} : size;
    });
    io.restart();
    io.run_until(deadline);
    return outcome.value_or(std::unexpected(Failure::timed_out));
  }

  platform::Child child;
  std::optional<platform::Ending> ending;
  asio::io_context io;
  asio::readable_pipe input;
  asio::writable_pipe output;
  std::optional<std::expected<std::size_t, Failure>> outcome;
  protocol::FrameReader frames{protocol::Bodies::any_bytes};
  std::array<char, 65536> chunk{};
};

core::Result<std::unique_ptr<ChildProcess>> ChildProcess::start(
    const core::Path& executable, const std::vector<std::string>& arguments,
    const std::vector<std::string>& variable_changes) {
  return platform::spawn(executable, arguments, variable_changes).transform([](const platform::Child& child) {
    return std::unique_ptr<ChildProcess>{new ChildProcess{std::make_unique<State>(child)}};
  });
}

ChildProcess::ChildProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}
ChildProcess::~ChildProcess() { finish(); }

std::expected<void, ChildProcess::Failure> ChildProcess::write(std::string_view bytes, Deadline deadline) {
  const auto start = [&](auto done) { asio::async_write(state_->output, asio::buffer(bytes), done); };
  return state_->await(deadline, start).transform([](std::size_t) {});
}

std::expected<std::string, ChildProcess::Failure> ChildProcess::read_frame(Deadline deadline) {
  while (true) {
    if (std::optional<protocol::FrameReader::Frame> frame = state_->frames.next()) {
      return std::move(*frame).transform_error([](const std::string&) { return Failure::closed; });
    }
    const auto start = [this](auto done) { state_->input.async_read_some(asio::buffer(state_->chunk), done); };
    const std::expected<std::size_t, Failure> size = state_->await(deadline, start);
    if (!size) return std::unexpected(size.error());
    state_->frames.feed({state_->chunk.data(), *size});
  }
}

void ChildProcess::end_input() { state_->output.close(); }

core::Result<std::string> ChildProcess::output(Deadline deadline) {
  std::string bytes;
  const auto start = [this](auto done) { state_->input.async_read_some(asio::buffer(state_->chunk), done); };
  while (const std::expected<std::size_t, Failure> size = state_->await(deadline, start))
    bytes.append(state_->chunk.data(), *size);
  // A program closes its output a moment before it ends.
  while (!has_ended() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  if (!has_ended()) return core::fail("did not end in time");
  if (!finish().is_success) return core::fail("ended with {}", finish().description);
  return bytes;
}

void ChildProcess::interrupt() {
  asio::post(state_->io, [state = state_.get()] {
    state->input.close();
    state->output.close();
  });
}

int ChildProcess::id() const { return state_->child.id; }

bool ChildProcess::has_ended() const { return state_->ending || platform::has_ended(state_->child); }

const platform::Ending& ChildProcess::finish() {
  if (!state_->ending) state_->ending = platform::finish(state_->child);
  return *state_->ending;
}

}  // namespace server
