// How time and memory grow when one dimension of the input grows tenfold.
#include <fmt/format.h>

#include "tests/bench/benchmarks.hpp"
#include "tests/bench/figures.hpp"
#include "tests/bench/programs.hpp"

namespace bench {
namespace {

using core::Language;

constexpr int growth_rounds = 5;

struct Cost {
  double milliseconds = 0;
  double megabytes = 0;
};

/// From opening the files to the hints of each and all their diagnostics, on a warm server.
Cost cost_of_opening(Language language, const Shape& shape, int files) {
  const tests::ScratchFolder folder;
  const auto sample = [&](int index, const Shape& its_shape) {
    return Sample{folder.path(std::to_string(index) + extension_for(language)),
                  generated_shader(language, its_shape), language};
  };
  Editor editor{our_server(), folder.path()};
  editor.open(sample(files, {}));
  editor.settle();
  std::vector<Sample> samples;
  for (int index = 0; index < files; ++index) samples.push_back(sample(index, shape));
  const double time = milliseconds_of([&] {
    for (const Sample& each : samples) {
      editor.open(each);
      editor.hints(each);
    }
    editor.settle();
  });
  return {time, editor.megabytes()};
}

Cost cost_of_lint(int files) {
  const tests::ScratchFolder folder;
  const std::string text = generated_shader(Language::glsl) + "#include \"common.glsl\"\n";
  folder.write("include/common.glsl", "float halved(float x) { return x / 2; }\n");
  for (int index = 0; index < files; ++index) folder.write(fmt::format("{}/{}.frag", index / 20, index), text);
  folder.write("shadelens.json", "{}");
  Usage usage;
  const double time = milliseconds_of(
      [&] { usage = run_program({SHADELENS_EXECUTABLE, "lint", "--no-cache", folder.path()}); });
  if (usage.status != 0) throw std::runtime_error{"lint failed"};
  return {time, usage.megabytes};
}

void print_growth(const std::string& what, int small, const std::function<Cost(int)>& cost_at) {
  const auto median_at = [&](int size) {
    std::vector<Cost> costs;
    while (costs.size() < growth_rounds) costs.push_back(cost_at(size));
    std::ranges::sort(costs, {}, &Cost::milliseconds);
    return costs[growth_rounds / 2];
  };
  const Cost few = median_at(small);
  const Cost many = median_at(small * 10);
  fmt::println("{:<28}{:>7}{:>9.0f}{:>9.0f}{:>7.1f}{:>9.0f}{:>9.0f}{:>7.1f}", what, small, few.milliseconds,
               many.milliseconds, many.milliseconds / few.milliseconds, few.megabytes, many.megabytes,
               many.megabytes / few.megabytes);
  std::fflush(stdout);
}

}  // namespace

void measure_growth() {
  fmt::println("\n{:<28}{:>7}{:>9}{:>9}{:>7}{:>9}{:>9}{:>7}", "ten times the", "from", "ms", "then", "ratio",
               "MB", "then", "ratio");
  for (const Language language : {Language::glsl, Language::hlsl, Language::slang}) {
    constexpr int lines_per_function = 10;
    print_growth(fmt::format("members, {}", name_of(language)), 400,
                 [=](int count) { return cost_of_opening(language, {.extra_members = count}, 1); });
    print_growth(fmt::format("lines, {}", name_of(language)), 1000, [=](int count) {
      return cost_of_opening(language, {.functions = count / lines_per_function}, 1);
    });
  }
  print_growth("open files, glsl", 30, [](int count) { return cost_of_opening(Language::glsl, {}, count); });
  print_growth("files to lint, glsl", 300, cost_of_lint);
}

}  // namespace bench
