#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>

namespace server {

/// A bar on standard error, if that is a terminal and the work is slow enough to notice. It is wiped at the
/// end.
class Progress {
 public:
  explicit Progress(std::size_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Safe on any thread.
  void advance();
  /// Makes way for other output, until the next `advance`.
  void wipe();

 private:
  std::mutex mutex_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool is_wanted_;
  bool is_drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace server
