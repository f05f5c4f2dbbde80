// `./dev bench dxc`: an edit's error from the bundled DXC, beside a warm compile by that DXC alone.
#include <fmt/format.h>
#include <iostream>
#include <thread>

#include "core/base/text.hpp"
#include "server/platform/bundled_dxc.hpp"
#include "tests/bench/figures.hpp"
#include "tests/bench/samples.hpp"
#include "tests/support/lsp_client.hpp"

namespace bench {
namespace {

double time_compile(const std::string& text, bool is_valid) {
  return milliseconds_of([&] {
    const core::Result<core::DxcRun> run = server::platform::run_bundled_dxc(
        {"-T", "ps_6_6", "-E", "main", "a.hlsl"}, [&text](const std::string& /*name*/) { return text; });
    if (!run || (run->status == 0) != is_valid) throw std::runtime_error{"DXC gave the wrong verdict"};
  });
}

void wait_until_checked(tests::LspClient& client) {
  client.wait_until_checked("a.hlsl");
  client.take_all("textDocument/publishDiagnostics");
  std::this_thread::sleep_for(std::chrono::milliseconds{10});
}

/// The mistake is in `code`, at a new `name` each time, so that no earlier answer can pass for this one.
double time_error(tests::LspClient& client, int line, const std::string& code, const std::string& name) {
  const double time = milliseconds_of([&] {
    client.edit("a.hlsl", line, 0, 0, code);
    while (!client.diagnostics("a.hlsl").dump().contains(name)) {
    }
  });
  wait_until_checked(client);
  client.edit("a.hlsl", line, 0, static_cast<int>(code.size()), "");
  wait_until_checked(client);
  return time;
}

void measure_dxc(int rounds) {
  const std::string text = generated_shader(core::Language::hlsl);
  const std::size_t last_statement = text.rfind("  return colour;");
  const auto line = static_cast<int>(std::ranges::count(text.substr(0, last_statement), '\n'));
  tests::LspClient client;
  client.initialize();
  client.open("a.hlsl", text);
  wait_until_checked(client);
  time_compile(text, true);

  Times compile;
  Times failed_compile;
  Times checkers_error;
  Times dxcs_error;
  for (int round = 0; round < rounds; ++round) {
    const std::string name = fmt::format("mistake{}_", round);
    const std::string assertion = fmt::format(R"(_Static_assert(false, "{}");)", name);
    compile.push_back(time_compile(text, true));
    failed_compile.push_back(time_compile(std::string{text}.insert(last_statement, assertion), false));
    checkers_error.push_back(time_error(client, line, name + " = 1;", name));
    dxcs_error.push_back(time_error(client, line, assertion, name));
  }
  fmt::println("\nHLSL of {} lines, with DXC {}\n{:<44}{:>9}{:>9}{:>9}", std::ranges::count(text, '\n'),
               server::platform::bundled_dxc_version().value(), "ms", "median", "p95", "ratio");
  const auto print = [&compile](std::string_view what, const Times& times) {
    fmt::println("{:<44}{:>9.1f}{:>9.1f}{:>9.2f}", what, percentile(times, 50), percentile(times, 95),
                 percentile(times, 50) / percentile(compile, 50));
  };
  print("a warm compile by DXC alone", compile);
  print("the same, stopped by the error", failed_compile);
  print("edit to an error that our checker finds", checkers_error);
  print("edit to an error that only DXC finds", dxcs_error);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    const bool has_rounds =
        argc == 3 && std::string_view{argv[1]} == "--rounds" && core::parse_decimal(argv[2]) > 0U;
    if (argc != 1 && !has_rounds) throw std::invalid_argument{"usage: ./dev bench dxc [--rounds N]"};
    bench::measure_dxc(has_rounds ? std::stoi(argv[2]) : 60);
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 1;
  }
}
