#include "core/ide/formatting.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/text.hpp"
#include "core/fixes/fix.hpp"
#include "core/languages/language.hpp"
#include "core/sema/dialect.hpp"
#include "server/workers/clang_format.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

/// By the real clang-format, unless it is given another formatter.
struct Formatting {
  core::Language language = core::Language::hlsl;
  std::string style;  // of .clang-format
  server::TabOptions tabs;
  std::optional<core::LineSpan> lines;
  core::Formatter formatter;

  /// The new text, or why there is none.
  [[nodiscard]] std::string of(const std::string& text) const {
    const ScratchFolder folder;
    if (!style.empty()) folder.write(".clang-format", style);
    const auto file =
        std::make_shared<core::SourceFile>(core::Path::canonical(folder.path("sub/a.shader")), text);
    const core::Formatter real = [&](const std::string& cpp) {
      return server::run_clang_format("clang-format", cpp, file->path(), tabs);
    };
    const auto edits =
        format_edits(file, read_options_for(language).dialect->grammar(), formatter ? formatter : real, lines);
    return edits ? edited_text(*file, *edits) : edits.error().message;
  }
};

/// With its indentation taken away, it is formatted back to itself.
void check_is_restored(const Formatting& formatting, const std::string& tidy) {
  std::vector<std::string_view> lines = core::split(tidy, '\n');
  std::ranges::transform(lines, lines.begin(), core::trim);
  CHECK(formatting.of(core::join(lines, "\n")) == tidy);
  CHECK(formatting.of(tidy) == tidy);
}

}  // namespace

TEST_CASE("formatting keeps HLSL's syntax whole", "[formatting]") {
  needs_program("clang-format");
  check_is_restored({.style = "BasedOnStyle: LLVM"}, R"(#include "z.hlsli"
#include "a.hlsli"
cbuffer Frame : register(b0, space1) {
  float4 tint : packoffset(c0);
}
Texture2D maps[4] : register(t0);
namespace sky {
struct Out {
  float4 position : SV_Position;
};
}
[numthreads(8, 8, 1)]
void blur(uint3 id : SV_DispatchThreadID) {
  [unroll]
  for (int i = 0; i < 4; ++i) {
    [branch] if (id.x >> 1 > i ? tint.x : tint.y)
      return;
  }
  switch (id.x) {
  case FIRST:
    break;
  }
}
float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float4 color = tint;
  return color;
}
)");
  CHECK(Formatting{}.of("Texture2D t:register( t0,space1 );\n[ numthreads(1,1,1) ]\nvoid f(){}\n") ==
        "Texture2D t : register(t0, space1);\n[numthreads(1, 1, 1)]\nvoid f() {}\n");
}

TEST_CASE("formatting keeps the spaces that DXC needs, and adds none that it refuses", "[formatting]") {
  needs_program("clang-format");
  check_is_restored({.style = "BasedOnStyle: LLVM"},
                    "StructuredBuffer<vector<float, 2> > b;\nstatic const float far = 1.#INF;\n");
}

TEST_CASE("formatting keeps GLSL's syntax whole", "[formatting]") {
  needs_program("clang-format");
  check_is_restored({.language = core::Language::glsl, .style = "BasedOnStyle: LLVM"}, R"(#version 450 core
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 1) uniform Frame {
  mat4 view;
} frame;
layout(location = 0) out vec4 color;
void main() {
  bool odd = true ^^ false;
  color = vec4(1.0);
}
)");
}

TEST_CASE("formatting keeps Slang's syntax whole", "[formatting]") {
  needs_program("clang-format");
  check_is_restored({.language = core::Language::slang, .style = "BasedOnStyle: LLVM"}, R"(import scene.lights;
import camera;
public interface IShape {
  float area();
}
public struct Disc : IShape {
  public float radius;
}
[shader("compute")]
[numthreads(1, 1, 1)]
void run() {}
)");
}

TEST_CASE("formatting follows .clang-format, and else the editor's tabs", "[formatting]") {
  needs_program("clang-format");
  const std::string text = "void f() {\nif (a)\nb();\n}\n";
  CHECK(Formatting{.tabs = {.size = 3}}.of(text) == "void f() {\n   if (a)\n      b();\n}\n");
  CHECK(Formatting{.tabs = {.inserts_spaces = false}}.of(text) == "void f() {\n\tif (a)\n\t\tb();\n}\n");
  CHECK(
      Formatting{.style = "IndentWidth: 1\nBreakBeforeBraces: Allman\nInsertBraces: true", .tabs = {.size = 3}}
          .of(text) == "void f()\n{\n if (a)\n  b();\n}\n");
}

TEST_CASE("formatting leaves line endings, the mark, comments and macros as they are", "[formatting]") {
  needs_program("clang-format");
  CHECK(Formatting{}.of("\xEF\xBB\xBFvoid f() { a();b(); //größe  \r\n}\r\n#define M(a)   a+\\\r\n  1\r\n") ==
        "\xEF\xBB\xBFvoid f() {\r\n    a();\r\n    b(); //größe  \r\n}\r\n#define M(a)   a+\\\r\n  1\r\n");
  const std::string off = "// clang-format off\nfloat  a:A;\n// clang-format on\n";
  CHECK(Formatting{}.of(off + "float  b:B;\n") == off + "float b : B;\n");
}

TEST_CASE("formatting some lines leaves the others", "[formatting]") {
  needs_program("clang-format");
  CHECK(Formatting{.lines = core::LineSpan{3, 3}}.of("void f() {\na=1;\nb=2;\nc=3;\n}\n") ==
        "void f() {\na=1;\n    b = 2;\nc=3;\n}\n");
}

TEST_CASE("formatting is refused if more than white space would change", "[formatting]") {
  const auto answering = [](std::string answer) {
    return Formatting{.formatter = [answer = std::move(answer)](const std::string&) { return answer; }};
  };
  const auto is_refusal = Catch::Matchers::ContainsSubstring("changed more than white space");
  CHECK(answering("a - -b;").of("a-  -b;") == "a - -b;");
  CHECK_THAT(answering("a--b;").of("a-  -b;"), is_refusal);
  CHECK_THAT(answering("a - -c;").of("a-  -b;"), is_refusal);
  CHECK_THAT(answering("").of("a-  -b;"), is_refusal);
  CHECK_THAT(answering("#endif a;").of("#endif\na;"), is_refusal);
}

}  // namespace tests
