#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "core/base/text.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

/// "language targets entry:stage..."
std::string kind_of(const std::string& name, std::string_view text) {
  const Fixture shader{name, text};
  Strings words{std::string{name_of(shader.facts().language)}};
  for (const core::ShaderFacts& facts : shader.on_each_target()) words.emplace_back(name_of(facts.target));
  for (const core::EntryPoint& entry : shader.facts().entry_points) {
    words.push_back(fmt::format("{}:{}", entry.name, entry.stage ? name_of(*entry.stage) : "?"));
  }
  return core::join(words, " ");
}

}  // namespace

TEST_CASE("HLSL is told from GLSL by its content") {
  CHECK(kind_of("a.vert", "float4 main() : SV_Position { return 0; }") == "hlsl d3d12 main:vertex");
  CHECK(kind_of("a.frag", "[[vk::location(0)]] float4 main() : SV_Target { return 0; }") ==
        "hlsl d3d12 vulkan main:fragment");
  CHECK(kind_of("a.vert", "#version 450\n#define float4 vec4\nvoid main() { float4 a; }") ==
        "glsl vulkan main:vertex");
}

TEST_CASE("the stage comes from the name, however it is spelled, or from the content") {
  for (const std::string name : {"a.comp.glsl", "A.COMP", "a.cs", "blur_cs.glsl", "BlurCS.glsl"}) {
    CHECK(kind_of(name, "#version 450\nvoid main() {}") == "glsl vulkan main:compute");
  }
  CHECK(kind_of("physics.glsl", "#version 450\nvoid main() { gl_Position = vec4(0); }") ==
        "glsl vulkan main:vertex");
  CHECK(kind_of("a.hlsl", "[numthreads(1, 1, 1)] void Blur() {}\nfloat4 Shade() : SV_Target { return 0; }") ==
        "hlsl d3d12 Blur:compute Shade:fragment");
}

TEST_CASE("a property's accessor is no entry point") {
  CHECK(kind_of("a.slang", "property int p { get { return 1; } }") == "slang vulkan");
}

TEST_CASE("GLSL that Vulkan cannot take is for OpenGL") {
  CHECK(kind_of("a.fs", "#version 330 core\nout vec4 c; void main() { c = vec4(1); }") ==
        "glsl opengl main:fragment");
  CHECK(kind_of("a.vs", "#version 460\nuniform mat4 m; void main() { gl_Position = m[0]; }") ==
        "glsl opengl main:vertex");
}

TEST_CASE("an empty file is clean, and GLSL that cannot be compiled alone says so") {
  CHECK(Fixture{"a.frag", ""}.findings().empty());
  CHECK(Fixture{"a.hlsl", "// nothing yet\n"}.findings().empty());
  CHECK(Fixture{"a.glsl", "#version 450\nvoid main() {}"}.findings() == Strings{"checks-limited 1"});
}

}  // namespace tests
