// Times edits to a 200-line GLSL file through the real server, over stdio.
#include <algorithm>
#include <chrono>
#include <format>
#include <iostream>

#include "tests/support/lsp_client.hpp"

namespace {

constexpr int rounds = 200;
constexpr int blocks = 8;
constexpr int functions = 14;
constexpr int edited_member_line = 3;
constexpr int last_statement_line = 198;

std::string shader() {
  std::string text = "#version 460\nlayout(location = 0) out vec4 colour;\n";
  for (int block = 0; block < blocks; ++block) {
    text += std::format(
        "layout(std140, set = 0, binding = {0}) uniform Block{0} {{\n  vec2 spare;\n  vec3 direction;\n"
        "  float power;\n  mat4 transform;\n  float weights[4];\n}} block{0};\n"
        "layout(set = 1, binding = {0}) uniform sampler2D map{0};\n",
        block);
  }
  for (int function = 0; function < functions; ++function) {
    text += std::format(
        "vec4 shade{0}(vec2 uv) {{\n  vec4 sum = vec4(0.0);\n  for (int i = 0; i < 4; ++i) {{\n"
        "    vec3 normal = normalize(texture(map{1}, uv + vec2(i)).xyz);\n"
        "    float lit = max(dot(normal, block{1}.direction), 0.0) * block{1}.power;\n"
        "    sum += block{1}.transform * vec4(normal, lit) * block{1}.weights[i];\n"
        "  }}\n  return sum;\n}}\n",
        function, function % blocks);
  }
  text += "void main() {\n";
  for (int call = 0; call < 6; ++call) text += std::format("  colour += shade{}(gl_FragCoord.xy);\n", call);
  return text + "}\n";
}

/// `timed` makes an edit and waits for its effect. `settle` gets the server back to idle.
void measure(std::string_view what, const auto& timed, const auto& settle) {
  std::vector<double> times;
  for (int round = 0; round < rounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    timed(round);
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    settle();
  }
  std::ranges::sort(times);
  std::cout << std::format("{:<24}{:>8.2f}{:>8.2f}\n", what, times[rounds / 2], times[rounds * 95 / 100]);
}

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error{what};
}

void run() {
  const std::string name = "bench.frag";
  const std::string text = shader();
  tests::LspClient client;
  client.initialize();
  client.open(name, text);
  const auto wait_until_clean = [&] { require(client.diagnostics(name).empty(), "the shader has an error"); };
  wait_until_clean();
  std::cout << std::format("{} lines of GLSL, {} edits each, in ms\n{:<24}{:>8}{:>8}\n",
                           std::ranges::count(text, '\n'), rounds, "", "median", "p95");

  const auto change_type = [&](int round) {
    const bool widens = round % 2 == 0;
    client.edit(name, edited_member_line, 2, 4, widens ? "vec4" : "vec2");
    require(client.hints(name).at(0).contains(widens ? "size 16" : "size 8"),
            "the hint did not follow the edit");
  };
  measure("edit to updated hints", change_type, wait_until_clean);

  const auto break_body = [&](int /*round*/) {
    client.edit(name, last_statement_line, 2, 6, "colur_");
    require(!client.diagnostics(name).empty(), "the error was not reported");
  };
  measure("edit to compile error", break_body, [&] {
    client.edit(name, last_statement_line, 2, 6, "colour");
    wait_until_clean();
  });
}

}  // namespace

int main() {
  try {
    run();
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 1;
  }
}
