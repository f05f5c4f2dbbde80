// What one request costs on ten times the text, in the shapes in which a search for each item goes unnoticed.
#include <fmt/format.h>

#include "tests/bench/benchmarks.hpp"
#include "tests/bench/figures.hpp"

namespace bench {
namespace {

using core::Language;
using tests::Json;

constexpr double greatest_ratio = 12;
constexpr int repeats = 7;

struct TextShape {
  std::string_view name;
  int statements = 0;
  int members = 0;
  bool is_one_line = false;
};

/// Ten times 400 members just fit in a constant buffer.
constexpr std::array text_shapes{TextShape{"one long function", 1000, 0, false},
                                 TextShape{"one long line", 400, 400, true},
                                 TextShape{"one large struct", 0, 400, false}};

struct Stretched {
  Sample sample;
  protocol::Position name;    // the last place of one that is written in every statement, or every member
  protocol::Position member;  // the first of a struct that has a hole
};

/// No entry point calls the function, which spares the wait for code generation between measurements.
Stretched stretched(const tests::ScratchFolder& folder, Language language, const TextShape& shape, int factor) {
  const bool is_glsl = language == Language::glsl;
  std::string code = fmt::format(
      "/* Größe */ struct Part {{ float weight; }};\nstruct Data {{\n  {0}2 spare;\n  {0}3 direction;\n"
      "  float power;\n",
      is_glsl ? "vec" : "float");
  for (int at = 0; at <= shape.members * factor; ++at) code += fmt::format("  Part part{};\n", at);
  code += is_glsl ? "};\nlayout(std140, binding = 0) uniform Block { Data data; };\n"
                  : "};\ncbuffer Block : register(b0) { Data data; };\n";
  code += "float sum() {\n  float v0 = data.power;\n";
  for (int at = 0; at < shape.statements * factor; ++at)
    code += fmt::format("  float v{} = v{} * data.power;\n", at + 1, at);
  code += "  return v0;\n}\n";
  if (shape.is_one_line) std::ranges::replace(code, '\n', ' ');
  const std::string text = is_glsl
                               ? "#version 460\nlayout(location = 0) out vec4 colour;\n" + code +
                                     "\nvoid main() { colour = vec4(data.spare, 0, 1); }\n"
                               : code + "\nfloat4 main() : SV_Target { return float4(data.spare, 0, 1); }\n";

  const protocol::LineIndex lines{text, protocol::PositionEncoding::utf16};
  const bool has_statements = shape.statements > 0;
  return {.sample = {.path = folder.path("stretched" + extension_for(language)),
                     .text = text,
                     .language = language,
                     .statement = lines.position_of(text.rfind("return v0")),
                     .hovered = lines.position_of(text.rfind(has_statements ? "power" : "part"))},
          .name = lines.position_of(text.rfind(has_statements ? "power" : "Part")),
          .member = lines.position_of(text.find("spare"))};
}

constexpr std::array timed_methods{"documentHighlight", "documentSymbol", "hover", "codeAction", "references"};

struct RequestCost {
  double again = 0;
  double after_edit = 0;
};

RequestCost cost_of_request(Editor& editor, const Stretched& text, const std::string& method) {
  const bool is_action = method == "codeAction";
  const auto ask = [&] {
    const protocol::Position place = method == "hover" ? text.sample.hovered : text.name;
    if (editor.ask(method, text.sample, is_action ? text.member : place).empty())
      throw std::runtime_error{method + " has no answer to time"};
  };
  Times again;
  Times after_edit;
  for (int round = 0; round < repeats; ++round) {
    const auto edit = [&] { editor.type(text.sample, text.sample.statement, fmt::format("v0 += {};", round)); };
    if (is_action) {
      // It waits for the compiler, whose growth has a benchmark of its own.
      edit();
      editor.settle();
    }
    after_edit.push_back(milliseconds_of([&] {
      if (!is_action) edit();
      ask();
    }));
    editor.settle();
    again.push_back(milliseconds_of(ask));
  }
  return {percentile(again, 50), percentile(after_edit, 50)};
}

std::vector<RequestCost> costs_of_requests(Language language, const TextShape& shape, int factor) {
  const tests::ScratchFolder folder;
  const Stretched text = stretched(folder, language, shape, factor);
  folder.write(text.sample.path, text.sample.text);
  Editor editor{our_server(), folder.path()};
  editor.open(text.sample);
  editor.settle();
  std::vector<RequestCost> costs;
  for (const char* method : timed_methods) costs.push_back(cost_of_request(editor, text, method));
  return costs;
}

}  // namespace

void measure_requests(Language language) {
  for (const TextShape& shape : text_shapes) {
    fmt::println("\n{:<28}{:>9}{:>9}{:>7}{:>15}{:>9}{:>7}",
                 fmt::format("{}, {}", shape.name, name_of(language)), "ms", "x10", "ratio", "after an edit",
                 "x10", "ratio");
    std::fflush(stdout);
    const std::vector<RequestCost> small = costs_of_requests(language, shape, 1);
    const std::vector<RequestCost> large = costs_of_requests(language, shape, 10);
    for (const auto& [method, few, many] : std::views::zip(timed_methods, small, large)) {
      const double again = many.again / few.again;
      const double after_edit = many.after_edit / few.after_edit;
      fmt::println("{:<28}{:>9.2f}{:>9.2f}{:>7.1f}{:>15.2f}{:>9.2f}{:>7.1f}{}", method, few.again, many.again,
                   again, few.after_edit, many.after_edit, after_edit,
                   std::max(again, after_edit) > greatest_ratio ? "  not linear" : "");
    }
    std::fflush(stdout);
  }
}

}  // namespace bench
