#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/project.hpp"

namespace tests {
namespace {

Project translated_by(const Json& translator) {
  return {{"shadelens.json", Json{{"conventions", {{"translator", translator}}}}.dump()},
          {"a.hlsl", "cbuffer Look : register(b0) { float gain; float3 tint; float list[2]; float last; };"},
          {"a.slang", "cbuffer Look { float gain; float3 tint; float list[2]; float last; };"},
          {"a.comp",
           "#version 450\nstruct Item { float a; vec3 b; };\n"
           "layout(binding = 0) buffer Items { uint count; Item first; Item rest[]; };\nvoid main() {}"}};
}

}  // namespace

TEST_CASE("on Metal, HLSL and GLSL keep the offsets of their SPIR-V, and Slang has its own") {
  const Project project = translated_by(nullptr);
  CHECK(project.offsets({"a.hlsl", "--target", "metal"}) == Strings{"0 4 16 48"});
  CHECK(project.offsets({"a.comp", "--target", "metal"}) == Strings{"0 16 48"});
  CHECK(project.offsets({"a.slang", "--target", "metal"}) == Strings{"0 16 32 40"});
  CHECK(project.inspect({"a.hlsl", "--target", "metal"})[0]["resources"][0]["index"].is_null());
  CHECK(project.run({"lint", "a.hlsl", "a.comp", "--target", "vulkan", "--target", "metal"}).status == 0);
}

TEST_CASE("the translator is named among the assumptions where one is needed") {
  const Project project = translated_by(nullptr);
  const auto assumed = [&project](const char* file, const char* target) {
    return project.assumed("translator", {file, "--target", target});
  };
  CHECK(assumed("a.hlsl", "metal") == Strings{"spirv-cross (the default for this language and target)"});
  CHECK(assumed("a.hlsl", "webgpu") == Strings{"slang (the default for this language and target)"});
  CHECK(assumed("a.comp", "d3d12") == Strings{"slang (the default for this language and target)"});
  CHECK(assumed("a.hlsl", "d3d12").empty());
  CHECK(assumed("a.comp", "opengl").empty());
}

TEST_CASE("a stated translator decides the offsets") {
  CHECK(translated_by("slang").offsets({"a.hlsl", "--target", "metal"}) == Strings{"0 16 32 40"});
  CHECK(translated_by("metal-shader-converter").offsets({"a.hlsl", "--target", "metal"}) ==
        Strings{"0 4 16 36"});
  CHECK(translated_by("spirv-cross").offsets({"a.slang", "--target", "metal"}) == Strings{"0 16 32 64"});
  CHECK(translated_by("tint").offsets({"a.hlsl", "--target", "webgpu"}) == Strings{"0 4 16 48"});
  CHECK(translated_by("slang").run({"lint", "a.comp", "--target", "metal"}).status == 1);
  CHECK(translated_by("spirv-cross").run({"lint", "a.comp", "--target", "d3d12"}).status == 0);
}

TEST_CASE("of a list of translators, each target takes the first that can reach it") {
  const Project project = translated_by({"spirv-cross", "naga"});
  CHECK(project.assumed("translator", {"a.hlsl", "--target", "metal"}) ==
        Strings{"spirv-cross (from shadelens.json:1)"});
  CHECK(project.assumed("translator", {"a.hlsl", "--target", "webgpu"}) ==
        Strings{"naga (from shadelens.json:1)"});
  CHECK_THAT(translated_by("spirvcross").message({"a.hlsl"}),
             Catch::Matchers::ContainsSubstring("'spirv-cross'"));
}

TEST_CASE("HLSL that reaches Metal through SPIR-V has Vulkan's macros and conventions") {
  const Project project{{"shadelens.json", R"({"targets": "metal", "conventions": {"vulkanLayout": "gl"}})"},
                        {"a.hlsl", "cbuffer Look { float gain;\n#ifdef __spirv__\nfloat3 tint;\n#endif\n};"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 16"});
}

}  // namespace tests
