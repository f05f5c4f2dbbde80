#include <fmt/format.h>
#include <atomic>
#include <thread>

#include "tests/bench/benchmarks.hpp"
#include "tests/bench/figures.hpp"

namespace bench {
namespace {

constexpr int lint_rounds = 9;

/// Gives how many it rejects.
int run_glslang_on_each(const std::string& glslang, const std::vector<std::string>& paths) {
  std::atomic<std::size_t> next = 0;
  std::atomic<int> rejected = 0;
  std::vector<std::jthread> threads;
  while (threads.size() < std::thread::hardware_concurrency()) {
    threads.emplace_back([&] {
      for (std::size_t at = next++; at < paths.size(); at = next++) {
        if (run_program({glslang, "--target-env", "vulkan1.3", "-o", "/dev/null", paths[at]}).status != 0)
          ++rejected;
      }
    });
  }
  threads.clear();
  return rejected;
}

Times time_lint(std::vector<std::string> words, const std::vector<std::string>& paths) {
  words.insert_range(words.begin(), std::vector<std::string>{SHADELENS_EXECUTABLE, "lint"});
  words.append_range(paths);
  if (const int status = run_program(words).status; status != 0 && status != 1)
    throw std::runtime_error{"lint failed"};
  Times times;
  while (times.size() < lint_rounds) times.push_back(milliseconds_of([&] { run_program(words); }));
  return times;
}

}  // namespace

void measure_lint(const std::vector<std::string>& paths) {
  const std::optional<std::string> glslang = find_program("glslang");
  Times peer;
  int rejected = 0;
  if (glslang) peer.push_back(milliseconds_of([&] { rejected = run_glslang_on_each(*glslang, paths); }));

  const tests::ScratchFolder cache;
  print_comparison_heading(
      fmt::format("lint of {} GLSL files on {} cores, against a glslang process for each, which rejects {}",
                  paths.size(), std::thread::hardware_concurrency(), rejected));
  print_comparison("--no-cache", time_lint({"--no-cache"}, paths), peer);
  print_comparison("with a warm cache", time_lint({"--cache-dir", cache.path()}, paths), peer);
}

}  // namespace bench
