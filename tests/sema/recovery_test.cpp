#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/ide/subject.hpp"
#include "core/workspace/workspace.hpp"
#include "server/render/hints.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {

TEST_CASE("a GLSL block after half-typed text keeps its layout") {
  const std::string broken =
      GENERATE("void main() {\n  if (x > 0.0) {\n    x = mix(x,\n}", "void main() {\n  x = 1;\n",
               "void main() {\nx = 1;\n", "void main()\n  float y = 1;\n}", "void f(vec3 a,",
               "layout(set = 3, binding =", "layout(set = 3) uniform", "const float k =", "vec3",
               "struct Open {\n  float x;\n", "}", "#define F(x) x\nF(1,", "\"text");
  const Fixture shader{
      "a.frag",
      fmt::format("#version 450\n{}\nlayout(binding = 1) uniform B {{ float a; vec3 b; float c; }} b;\n",
                  broken),
      {.broken = true}};
  INFO(broken);
  CHECK(shader.offsets("B") == "a 0, b 16, c 28");
  CHECK(shader.slots() == Strings{"b: set 0, binding 1"});
}

TEST_CASE("the locals of a function with broken braces do not become uniforms") {
  const std::string body = GENERATE("{\n  if (1) {\n    float x;\n  float y;\n}",
                                    "{\n    float x;\n  }\n  float y;\n}", "\n  float y;\n}");
  const Fixture shader{
      "a.hlsl", fmt::format("void f() {}\nTexture2D t : register(t1);", body), {.broken = true}};
  CHECK(shader.slots() == Strings{"t: t1"});
  CHECK(shader.findings().at(0).starts_with("compile-error"));
}

TEST_CASE("members are known up to a half-typed one") {
  const auto offsets = [](std::string_view typed) {
    return Fixture{"a.hlsl",
                   fmt::format("cbuffer B : register(b0) {{\n  float a;\n  {}\n  float z;\n}};", typed),
                   {.broken = true}}
        .offsets("B");
  };
  CHECK(offsets("flo") == "a 0, z ?");
  CHECK(offsets("floa b;") == "a 0, b ?, z ?");
  CHECK(offsets("float b[") == "a 0, z ?");
  CHECK(offsets("float b[COUNT];") == "a 0, b 16, z ?");
  CHECK(offsets("UNKNOWN_MACRO(b)") == "a 0, z ?");
  CHECK(offsets("float2 b") == "a 0, b 4, z 12");
}

TEST_CASE("while an example is typed from the top, no member gets an offset that it will not have") {
  const std::string name = GENERATE("particles.comp", "lighting.hlsl", "material.slang");
  const std::string text = read_file(fmt::format("{}/docs/examples/{}", SHADELENS_ROOT, name));
  // In a folder that does not exist, since a shader with no entry point yet has its project searched.
  const core::Path path = core::Path::canonical("/project/" + name);
  core::Workspace workspace;
  const auto member_hints = [&](std::size_t length) {
    workspace.files().set_overlay(path, text.substr(0, length));
    const core::Unit unit = workspace.read(path, {}).value().front();
    const core::ShaderFacts facts = analyze(unit, nullptr);
    CHECK(subject_at(facts, *unit.declarations, static_cast<core::SourceOffset>(length)).empty());
    std::vector<server::Hint> hints =
        server::hints_for({&facts, 1}, {.padding = false, .sizes = false, .bindings = false});
    std::erase_if(hints, [&](const server::Hint& hint) {
      return text[hint.offset - 1] != ';' || hint.label.contains("unknown");
    });
    return hints;
  };
  const std::vector<server::Hint> finished = member_hints(text.size());
  REQUIRE_FALSE(finished.empty());
  for (std::size_t length = 0; length < text.size(); ++length) {
    INFO(text.substr(0, length));
    for (const server::Hint& hint : member_hints(length)) REQUIRE(std::ranges::contains(finished, hint));
  }
}

TEST_CASE("what a missing include could have decided is unknown") {
  const Fixture shader{"a.hlsl",
                       R"(#include "gone.h"
    #ifndef GUARD
    #define GUARD
    #ifndef N
    #define N 2
    #endif
    #ifdef ALTERNATIVE
    Texture2D t : register(t1);
    #else
    Texture2D t : register(t2);
    #endif
    cbuffer B : register(b3) { float a; float4 b[N]; float c; };
    #endif)",
                       {.broken = true}};
  CHECK(shader.slots() == Strings{"t: ?", "B: b3"});
  CHECK(shader.offsets("B") == "a 0, b ?, c ?");
}

}  // namespace tests
