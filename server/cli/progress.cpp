#include "server/cli/progress.hpp"

#include <fmt/format.h>
#include <iostream>
#include <utility>

#include "server/platform/streams.hpp"

namespace server {
namespace {

constexpr std::chrono::milliseconds draw_interval{100};
constexpr std::size_t bar_width = 30;

}  // namespace

Progress::Progress(std::size_t total)
    : total_(total),
      is_wanted_(platform::stderr_is_terminal()),
      next_draw_(std::chrono::steady_clock::now() + draw_interval) {}

Progress::~Progress() { wipe(); }

void Progress::wipe() {
  if (std::exchange(is_drawn_, false)) std::cerr << "\r\x1b[K";
}

void Progress::advance() {
  const std::scoped_lock lock{mutex_};
  ++done_;
  const auto now = std::chrono::steady_clock::now();
  if (!is_wanted_ || now < next_draw_) return;
  next_draw_ = now + draw_interval;
  is_drawn_ = true;
  std::cerr << fmt::format("\r[{:<{}}] {}/{}", std::string(done_ * bar_width / total_, '='), bar_width, done_,
                           total_);
}

}  // namespace server
