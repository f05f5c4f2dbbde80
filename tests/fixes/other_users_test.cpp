// Users of a struct or of its bytes that no include leads to, or that a walk of the project does not list.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/fixes/edit_session.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr auto two_targets = R"({"targets": ["vulkan", "d3d12"]})";

Files header_with(const Files& others) {
  Files files = others;
  files.insert({{"shadelens.json", two_targets},
                {"s.hlsli", "struct S { float a; float4 b; };\n"},
                {"a.hlsl",
                 "#include \"s.hlsli\"\nStructuredBuffer<S> all;\n"
                 "float4 main() : SV_Target { return all[0].b; }"}});
  return files;
}

constexpr auto takes_size = "#include \"s.hlsli\"\nfloat4 main() : SV_Target { return sizeof(S); }";

}  // namespace

TEST_CASE("a buffer's writer is not padded without a reader that has its own copy of the struct") {
  EditSession session{{{"shadelens.json", two_targets},
                       {"sim.hlsl",
                        "struct S { float a; float4 b; };\nRWStructuredBuffer<S> all;\n"
                        "[numthreads(1, 1, 1)] void main() { all[0].b = 1; }"},
                       {"draw.hlsl",
                        "struct S { float a; float4 b; };\nStructuredBuffer<S> all;\n"
                        "float4 main() : SV_Position { return all[0].b; }"}}};
  CHECK_THAT(session.refusal("sim.hlsl", "S {", "Make the padding"), ContainsSubstring("draw.hlsl:1"));
  CHECK(session.lint_fix({"sim.hlsl"}).files == session.files());
}

TEST_CASE("a block is not reordered when its shader sees the same bytes as another type") {
  const std::string declarations = GENERATE(
      "layout(binding = 0) buffer W { float a; vec4 b; float c; } w;\n"
      "layout(binding = 0) buffer F { float all[]; };\nvoid main() { w.b = vec4(all[0]); }",
      "layout(buffer_reference) buffer W { float a; vec4 b; float c; };\n"
      "layout(buffer_reference) buffer F { float all[]; };\n"
      "layout(push_constant) uniform K { W w; };\nvoid main() { w.b = vec4(F(w).all[0]); }");
  EditSession session{
      {{"a.comp", "#version 450\n#extension GL_EXT_buffer_reference : require\n" + declarations}}};
  CHECK_THAT(session.refusal("a.comp", "W {", "Reorder"), ContainsSubstring("as another type"));
}

TEST_CASE("a shader with a rare extension counts for an edit, and among what lint skips") {
  EditSession session{header_with({{"b.ps", takes_size}, {"print.ps", "%!PS\nshowpage"}})};
  CHECK_THAT(session.refusal("s.hlsli", "S {", "Make the padding"), ContainsSubstring("b.ps:2"));
  const EditSession::Fixed fixed = session.lint_fix({"--format", "json"});
  CHECK(fixed.files == session.files());
  CHECK(Json::parse(fixed.outcome.out).at("skipped") == Json{{".ps", 1}});
}

TEST_CASE("a shader that lint is given counts for its fixes although git ignores it") {
  EditSession session{header_with({{".gitignore", "made.hlsl\n"}, {"made.hlsl", takes_size}})};
  CHECK(session.lint_fix({"a.hlsl", "made.hlsl"}).files == session.files());
}

TEST_CASE("a stride that GetDimensions gives and nothing reads does not stop padding") {
  EditSession session{
      header_with({{"b.hlsl",
                    "#include \"s.hlsli\"\nStructuredBuffer<S> all;\n"
                    "float4 main() : SV_Target { uint n, stride; all.GetDimensions(n, stride); return n; }"}})};
  CHECK(session.lint_fix().files.at("s.hlsli").contains("_pad"));
}

TEST_CASE("C++ may include a header through a macro") {
  EditSession session{header_with({{"main.cpp", "#define SHARED \"s.hlsli\"\n#include SHARED\n"}})};
  CHECK_THAT(session.refusal("s.hlsli", "S {", "Make the padding"), ContainsSubstring("main.cpp"));
}

TEST_CASE("a define of the settings may stand for the struct in another variant's code") {
  EditSession session{header_with(
      {{"shadelens.json",
        R"({"overrides": [{"files": "b.hlsl", "matrix": {"BIG": [0, 1], "TYPE": ["float", "S"]}}]})"},
       {"b.hlsl",
        "#include \"s.hlsli\"\nfloat4 main() : SV_Target {\n#if BIG\nreturn sizeof(TYPE);\n#endif\nreturn 0; "
        "}"},
       {"a.hlsl", "#include \"s.hlsli\"\nConstantBuffer<S> s;\nfloat4 main() : SV_Target { return s.b; }"}})};
  CHECK_THAT(session.refusal("s.hlsli", "S {", "Make the padding"), ContainsSubstring("b.hlsl:4"));
}

TEST_CASE("a block is not padded when a unit without main declares it too") {
  const std::string block = "#version 450\nlayout(std140, binding = 0) uniform U { float a; vec4 b; };\n";
  EditSession session{{{"shadelens.json", R"({"targets": ["opengl"]})"},
                       {"a.vert", block + "void main() { gl_Position = b; }"},
                       {"tint.vert", block + "vec4 tint() { return b; }"}}};
  CHECK_THAT(session.refusal("a.vert", "U {", "Make the padding"), ContainsSubstring("tint.vert:2"));
}

}  // namespace tests
