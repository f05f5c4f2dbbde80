// Workers that die, hang or run out of memory, and clients that misbehave.
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <thread>

#include "protocol/framing.hpp"
#include "tests/support/executable.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Gives up after a minute, which only turns a hang into a failure.
bool comes_true(const std::function<bool()>& condition) {
  const auto until = std::chrono::steady_clock::now() + std::chrono::minutes{1};
  while (!condition() && std::chrono::steady_clock::now() < until) std::this_thread::yield();
  return condition();
}

/// A server with two checked files of one language. Code goes on the third line of each.
struct Bench {
  Bench(const std::string& extension, const std::vector<std::string>& flags = {})
      : client(flags), file("a." + extension), other("b." + extension) {
    client.initialize();
    for (const std::string& name : {other, file}) {
      client.open(
          name,
          extension == "comp"
              ? "#version 450\nuniform B { float a; vec3 b; } b; void main() { b.a;\n\n}"
              : "cbuffer B : register(b0) { float a; float3 b; }\n[numthreads(1, 1, 1)] void main() {\n\n}");
      REQUIRE(client.diagnostics(name).empty());
    }
    hints = client.hints(file);
    worker = children_of(client.process_id()).at(0);
  }

  void type(const std::string& name, const std::string& code) { client.edit(name, 2, 0, 1'000'000, code); }

  /// Leaves the worker stopped, with a request in its pipe.
  void stall() {
    stop(worker);
    type(file, ";");
#ifdef _WIN32
    // Another process's pipe cannot be looked into. The request follows the edit within milliseconds.
    client.hints(file);
    std::this_thread::sleep_for(std::chrono::seconds{1});
#else
    REQUIRE(comes_true([this] { return has_unread_input(worker); }));
#endif
  }

  /// Gives the message.
  std::string expect_one_failure_then_recovery() {
    const Json failure = client.diagnostics(file);
    REQUIRE(failure.size() == 1);
    CHECK(failure[0]["code"] == "compiler-failed");
    CHECK(client.hints(file) == hints);
    // No worker is started until there is something new to compile.
    client.notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
    CHECK(client.hints(other) == hints);
    CHECK(comes_true([this] { return children_of(client.process_id()).empty(); }));
    CHECK(client.take_all("textDocument/publishDiagnostics").empty());

    type(file, "typo;");
    CHECK(client.diagnostics(file).at(0)["code"] == "compile-error");
    return failure[0]["message"];
  }

  LspClient client;
  std::string file;
  std::string other;
  std::vector<std::string> hints;
  int worker = 0;
};

}  // namespace

TEST_CASE("a worker that is killed in a compile costs one diagnostic") {
  Bench bench{GENERATE("comp", "slang")};
  bench.stall();
  kill_process(bench.worker);
  CHECK_THAT(bench.expect_one_failure_then_recovery(),
             ContainsSubstring(is_windows ? "exit status 9" : "signal 9"));
}

TEST_CASE("a worker that is killed while it proves the use in HLSL costs no diagnostic") {
  const WithoutDxc without_dxc;
  Bench bench{"hlsl"};
  bench.stall();
  kill_process(bench.worker);
  CHECK(bench.client.diagnostics(bench.file).empty());
  CHECK(bench.client.hints(bench.file) == bench.hints);
}

TEST_CASE("a worker that is killed while it is idle costs nothing") {
  Bench bench{"comp"};
  kill_process(bench.worker);
  REQUIRE(comes_true([&] { return !is_running(bench.worker); }));
  bench.type(bench.file, "typo;");
  CHECK(bench.client.diagnostics(bench.file).at(0)["code"] == "compile-error");
}

TEST_CASE("a worker that hangs costs one diagnostic") {
  Bench bench{"comp", {"--timeout", "5"}};
  bench.stall();
  CHECK_THAT(bench.expect_one_failure_then_recovery(), ContainsSubstring("time limit of 5 s"));
}

TEST_CASE("while a worker hangs, other files and later edits are still checked") {
  Bench bench{"comp", {"--timeout", "1000"}};
  bench.stall();
  for (const std::string& name : {bench.other, bench.file}) {
    bench.type(name, "typo;");
    CHECK(bench.client.diagnostics(name).at(0)["code"] == "compile-error");
  }
}

#ifndef _WIN32
TEST_CASE("a worker that runs out of memory costs one diagnostic") {
  Bench bench{GENERATE("comp", "slang")};
  rlimit limit{};
  REQUIRE(prlimit(bench.worker, RLIMIT_DATA, nullptr, &limit) == 0);
  CHECK(limit.rlim_max <= 2ULL << 30U);
  limit.rlim_cur = 1U << 20U;
  REQUIRE(prlimit(bench.worker, RLIMIT_DATA, &limit, nullptr) == 0);
  std::string code;
  for (int local = 0; local < 30'000; ++local) code += fmt::format("int v{} = 1;", local);
  bench.type(bench.file, code);
  CHECK_THAT(bench.expect_one_failure_then_recovery(), ContainsSubstring("memory"));
}
#endif

TEST_CASE("code that crashes Slang costs one diagnostic") {
  Bench bench{"slang"};
  std::string sum = "float sum = a";
  for (int term = 0; term < 40'000; ++term) sum += "+a";
  bench.type(bench.file, sum + ";");
  CHECK_THAT(bench.expect_one_failure_then_recovery(), ContainsSubstring("crashed"));
}

TEST_CASE("no worker outlives the server") {
  const bool is_stalled = GENERATE(false, true);
  Bench bench{"comp"};
  if (is_stalled) bench.stall();
  kill_process(bench.client.process_id());
  CHECK(comes_true([&] { return !is_running(bench.worker); }));
}

TEST_CASE("a request that is cancelled while it waits is answered once") {
  Bench bench{"comp", {"--timeout", "1000"}};
  bench.stall();
  const int id = bench.client.start_request("textDocument/codeLens",
                                            {{"textDocument", {{"uri", bench.client.uri(bench.file)}}}});
  bench.client.notify("$/cancelRequest", {{"id", id}});
  bench.client.notify("$/cancelRequest", {{"id", "never sent"}});
  CHECK(error_code(bench.client.response_to(id)) == -32800);
  resume(bench.worker);
  bench.client.wait_until_checked(bench.file);
  const int last = bench.client.start_request("shutdown", {});
  CHECK(bench.client.take([](const Json& message) { return !message.contains("method"); })["id"] == last);
}

TEST_CASE("frames may come in pieces, and one that is cut short costs only itself") {
  LspClient client;
  client.initialize();
  const auto request = [](int id) { return protocol::frame(Json{{"id", id}, {"method", "no/such"}}.dump()); };
  for (const char byte : request(100)) client.send_bytes({&byte, 1});
  CHECK(error_code(client.response_to(100)) == -32601);

  for (const std::string& torn : {request(1).substr(0, 30), std::string{"Content-Length: 9000000\r\n\r\n{"}}) {
    client.send_bytes(torn + request(101));
    CHECK(error_code(client.response_to(nullptr)) == -32700);
    CHECK(error_code(client.response_to(101)) == -32601);
  }
  client.send_bytes(
      fmt::format("Content-Length: {}\r\n\r\n{}", protocol::max_message_bytes + 1, std::string(100'000, ' ')));
  CHECK_THAT(client.response_to(nullptr)["error"]["message"], ContainsSubstring("128 MiB"));
  CHECK(error_code(client.request("no/such", {})) == -32601);
}

TEST_CASE("a position past the end means the end, and one that is no position is refused") {
  LspClient client;
  client.initialize();
  client.open("a.comp", "#version 450\n");
  client.edit("a.comp", 90, 90, 5, "layout(binding = 0) uniform B { float a; };");
  const std::vector<std::string> hints = client.hints("a.comp");
  CHECK(hints.at(0) == "1:40 offset 0, size 4");
  CHECK(client.hover("a.comp", 90, 90).is_null());

  client.edit("a.comp", -1, 0, 5, "lost");
  CHECK_THAT(client.take_method("window/logMessage")["params"]["message"], ContainsSubstring("are wrong"));
  CHECK(client.hints("a.comp") == hints);
  for (const Json& line : {Json(-1), Json(1.5), Json("1"), Json()}) {
    const Json params{{"textDocument", {{"uri", client.uri("a.comp")}}},
                      {"position", {{"line", line}, {"character", 0}}}};
    CHECK(error_code(client.request("textDocument/hover", params)) == -32602);
  }
}

}  // namespace tests
