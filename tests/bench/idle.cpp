// What a server costs while nothing happens, with each way of watching files.
#include <fmt/format.h>
#include <thread>

#include "tests/bench/benchmarks.hpp"
#include "tests/bench/figures.hpp"

namespace bench {
namespace {

constexpr int idle_shaders = 200;
constexpr int idle_headers = 200;
constexpr std::chrono::duration<double> idle_time{10};

std::string header_name(int index) { return fmt::format("include/header{}.glsl", index); }

std::vector<Sample> write_idle_project(const tests::ScratchFolder& folder) {
  folder.write("shadelens.json", R"({"includePaths": ["include"]})");
  std::string text = "#version 460\n";
  for (int index = 0; index < idle_headers; ++index) {
    folder.write(header_name(index), fmt::format("const float value{0} = {0};\n", index));
    text += fmt::format("#include \"header{}.glsl\"\n", index);
  }
  text += "layout(location = 0) out vec4 colour;\nvoid main() { colour = vec4(value0); }\n";
  std::vector<Sample> samples;
  for (int index = 0; index < idle_shaders; ++index) {
    samples.push_back({folder.path(fmt::format("shaders/{}.frag", index)), text});
    folder.write(samples.back().path, text);
  }
  return samples;
}

}  // namespace

void measure_idle() {
  fmt::println("\n{:<50}{:>12}{:>22}",
               fmt::format("{} open files of {} headers each, watched by", idle_shaders, idle_headers),
               "% of a core", "ms to see a change");
  for (const std::string_view watcher : {"system", "client", "poll"}) {
    const tests::ScratchFolder folder;
    const std::vector<Sample> samples = write_idle_project(folder);
    Editor editor{our_server(), folder.path(), {{"fileWatcher", watcher}}};
    for (const Sample& sample : samples) editor.open(sample);
    editor.settle();
    editor.wait_for_index();

    const double before = editor.processor_seconds();
    std::this_thread::sleep_for(idle_time);
    const double share = (editor.processor_seconds() - before) / idle_time.count();

    // A server that had stopped watching would be idle too.
    const double time = milliseconds_of([&] {
      folder.write(header_name(0), "\n");
      if (watcher == "client") editor.report_change(folder.path(header_name(0)));
      while (!editor.diagnostics(samples.front()).contains("value0")) {
      }
    });
    fmt::println("{:<50}{:>12.2f}{:>22.0f}", watcher, 100 * share, time);
    std::fflush(stdout);
  }
}

}  // namespace bench
