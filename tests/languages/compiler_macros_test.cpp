#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/project.hpp"

namespace tests {
namespace {

constexpr const char* buffer_by_stage = R"(cbuffer C : register(b0) {
#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
  uint4 groups;
#elif __SHADER_TARGET_STAGE == __SHADER_STAGE_VERTEX
  float4x4 view;
#endif
  float4 tint;
};
RWTexture2D<float4> canvas : register(u0);
)";
constexpr const char* compute_by_stage = R"(#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
[numthreads(8, 8, 1)] void fill(uint2 at : SV_DispatchThreadID) { canvas[at] = tint + groups; }
#endif
)";
constexpr const char* pixel_of_any_stage = "float4 shade() : SV_Target { return tint; }\n";

}  // namespace

TEST_CASE("DXC's stage macro is that of the entry point") {
  const Project project{{"a.hlsl", std::string{buffer_by_stage} + compute_by_stage}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 16"});
  CHECK(project.findings().empty());
}

TEST_CASE("a file that tests DXC's stage macro is a unit for each stage") {
  const Project project{{"a.hlsl", std::string{buffer_by_stage} + compute_by_stage + pixel_of_any_stage +
                                       "float4 place() : SV_Position { return tint; }"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 64", "0", "0 16"});
  Strings entries;
  for (const Json& unit : project.inspect({"a.hlsl"})) {
    for (const Json& entry : unit.at("entry_points")) entries.push_back(entry.at("name"));
  }
  CHECK(entries == Strings{"place", "shade", "fill"});
  // Stages are not targets, whose layouts would have to agree, and the canvas is used by one of them.
  CHECK(project.run({"lint", "--format", "github", "--target", "d3d12"}).out.empty());
}

TEST_CASE("a stated entry point is looked for in the reading of its own stage") {
  const Project project{{"a.hlsl", std::string{buffer_by_stage} + compute_by_stage + pixel_of_any_stage}};
  CHECK(project.findings({"--entry", "shade", "--entry", "fill"}).empty());
  CHECK(project.offsets({"a.hlsl", "--entry", "fill:compute"}) == Strings{"0 16"});
  CHECK(project.run({"lint", "--entry", "fill", "--entry", "absent"}).out.contains("'absent' is not defined"));
}

TEST_CASE("in a library, DXC's stage macro is the library's for every entry point") {
  const Project project{
      {"a.hlsl", std::string{buffer_by_stage} +
                     "[shader(\"compute\")] [numthreads(1, 1, 1)] void fill() { canvas[0..xx] = tint; }"},
      {"compile_commands.json",
       R"([{"directory": ".", "file": "a.hlsl", "command": "dxc -T lib_6_6 a.hlsl"}])"},
      {"shadelens.json", R"({"compileCommands": "compile_commands.json"})"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0"});
}

TEST_CASE("what depends on DXC's stage macro is unknown while the stage is") {
  const Project project{
      {"a.hlsl", std::string{buffer_by_stage} + "float4 main() : COLOR { return tint + groups; }"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"null"});
  CHECK_THAT(project.message(), Catch::Matchers::ContainsSubstring("its stage is unknown"));
}

TEST_CASE("HLSL has the version macros of DXC 1.9.2602") {
  const Project project{
      {"a.hlsl",
       "#if __DXC_VERSION_RELEASE != 2602 || __DXC_VERSION_COMMITS != 17 || __clang_major__ != 3\n"
       "#error another compiler\n#endif\n"
       "cbuffer C : register(b0) { float4 a[__DXC_VERSION_COMMITS]; float z; };"}};
  CHECK(project.findings().empty());
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 272"});
}

TEST_CASE("slangc takes a .hlsl file for HLSL, and the modules that it imports for Slang") {
  const Project project{
      {"shadelens.json", R"({"conventions": {"hlslCompiler": "slang"}})"},
      {"part.slang", "struct Part { float4 a[1 + __SLANG__ + 2 * __HLSL__]; }"},
      {"a.hlsl", "import part;\ncbuffer C { Part p; float4 a[1 + __SLANG__ + 2 * __HLSL__]; float z; };"}};
  CHECK(project.findings({"a.hlsl"}).empty());
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 32 80"});
}

}  // namespace tests
