#include <fmt/format.h>

#include "tests/bench/benchmarks.hpp"
#include "tests/bench/figures.hpp"
#include "tests/bench/programs.hpp"

namespace bench {
namespace {

struct FindingTimes {
  Times first_hints, hints_while_finding, later_hints, cold_lint, warm_lint;
};

tests::Json settings_with_finding(bool is_on) { return {{"host", {{"find", is_on}}}}; }

void time_hints(const std::string& root, const Sample& sample, bool finds, FindingTimes& out) {
  std::optional<Editor> editor;
  out.first_hints.push_back(milliseconds_of([&] {
    editor.emplace(our_server(), root, settings_with_finding(finds));
    editor->open(sample);
    editor->hints(sample);
  }));
  int edits = 0;
  for (Times* times : {&out.hints_while_finding, &out.later_hints}) {
    for (int round = 0; round < 10; ++round) {
      times->push_back(milliseconds_of([&] {
        editor->type(sample, sample.statement, fmt::format("float added{};", ++edits));
        editor->hints(sample);
      }));
      editor->settle();
    }
    editor->wait_for_index();
  }
}

void time_lints(const std::string& root, bool finds, FindingTimes& out) {
  const tests::ScratchFolder scratch;
  scratch.write("settings.json", settings_with_finding(finds).dump());
  for (int round = 0; round < 6; ++round) {
    (round == 0 ? out.cold_lint : out.warm_lint).push_back(milliseconds_of([&] {
      const Usage usage = run_program({SHADELENS_EXECUTABLE, "lint", "--config", scratch.path("settings.json"),
                                       "--cache-dir", scratch.path("cache"), root});
      if (usage.status > 1) throw std::runtime_error{"lint failed"};
    }));
  }
}

}  // namespace

void write_program(const tests::ScratchFolder& folder) {
  for (int index = 0; index < 20; ++index) {
    folder.write(fmt::format("shaders/pass{}.comp", index), R"(#version 450
layout(binding = 0) uniform Frame { mat4 view; vec4 tint; float time; } frame;
layout(binding = 1) buffer Result { vec4 result; };
void main() {
  result = frame.view * frame.tint * frame.time;
}
)");
    folder.write(fmt::format("src/pass{}.cpp", index), fmt::format(R"(#include <string>
#include <glm/glm.hpp>
struct Uniforms {{ glm::mat4 view; glm::vec4 tint; float time; }};
std::string shader() {{ return "pass{}.comp.spv"; }}
)",
                                                                   index));
  }
}

void measure_twins(const std::string& root) {
  // The program that a shader belongs to is likeliest to be found for one with a buffer.
  std::vector<Sample> samples;
  for (const std::string& path : shaders_in(root)) {
    std::optional<Sample> sample = samples.size() < 8 ? sample_at(path) : std::nullopt;
    if (sample && sample->member && sample->text.contains("uniform")) samples.push_back(std::move(*sample));
  }
  FindingTimes on;
  FindingTimes off;
  for (const Sample& sample : samples) {
    time_hints(root, sample, true, on);
    time_hints(root, sample, false, off);
  }
  time_lints(root, true, on);
  time_lints(root, false, off);
  print_comparison_heading("finding twins, with the same server and finding off as the peer");
  print_comparison("start to first hints", on.first_hints, off.first_hints);
  print_comparison("edit to hints, just after opening", on.hints_while_finding, off.hints_while_finding);
  print_comparison("edit to hints, with the twins read", on.later_hints, off.later_hints);
  print_comparison("lint with an empty cache", on.cold_lint, off.cold_lint);
  print_comparison("lint with a warm cache", on.warm_lint, off.warm_lint);
}

}  // namespace bench
