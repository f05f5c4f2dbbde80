// Each benchmark prints its own table. docs/performance.md gives their methods.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/bench/editor.hpp"

namespace bench {

/// The files of one language, and the server that they are also measured with.
struct Suite {
  core::Language language = core::Language::glsl;
  std::string root;
  std::vector<Sample> samples;
  std::optional<Server> peer;
};

void measure_latency(const Suite& suite, int rounds);
void measure_memory(const Suite& suite, int edits);
/// `paths` are GLSL files.
void measure_lint(const std::vector<std::string>& paths);
void measure_growth();
void measure_requests(core::Language language);
void measure_search(const Suite& suite);
void measure_idle();

}  // namespace bench
