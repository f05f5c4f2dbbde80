// The numbers are those of DXC 1.9, glslc, glslang 16 and Slang for the same commands.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/project/compile_commands.hpp"
#include "core/project/compiler_flags.hpp"
#include "tests/support/executable.hpp"
#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

Project built_by(const std::string& command, const std::string& file, const std::string& text,
                 const Strings& harmless = {}) {
  return {{"shadelens.json", Json{{"compileCommands", "commands.json"}, {"harmlessFlags", harmless}}.dump()},
          {"commands.json", Json::array({{{"directory", "."}, {"file", file}, {"command", command}}}).dump()},
          {file, text}};
}

/// One field of each resource of the only shader.
std::string each_resource(const Project& project, const std::string& field) {
  std::string text;
  const Json units = project.inspect({"."});
  for (const Json& resource : units.at(0).at("resources"))
    text += (text.empty() ? "" : " ") + resource.at(field).dump();
  return text;
}

core::Settings settings_of(const std::string& command) {
  return core::read_compiler_flags(core::words_of(command), core::Path::verbatim("/project"), "")
      .value()
      .settings;
}

constexpr const char* tinted_glsl =
    "#version 450\nlayout(binding = 2) uniform Look { float gain; vec3 tint; };\n"
    "layout(location = 0) out vec4 colour;\nvoid main() { colour = vec4(tint, gain); }";

constexpr const char* partly_dead_hlsl = R"(
    Texture2D<float> never, zeroed, live;
    float4 main() : SV_Target { return live[uint2(0, 0)] + (false ? zeroed[uint2(0, 0)] : 0); })";

}  // namespace

TEST_CASE("a flag that no table has makes the facts unknown, and is reported") {
  const std::string program = GENERATE("glslc", "glslang -V");
  const Project project = built_by(program + " --new-packing=2 a.frag", "a.frag", tinted_glsl);
  CHECK(project.offsets({"."}) == Strings{"null null"});
  CHECK(each_resource(project, "index") == "null");
  CHECK(each_resource(project, "used") == "null");
  CHECK(project.findings() == Strings{"checks-limited a.frag:1"});
  CHECK_THAT(project.message(), ContainsSubstring("--new-packing=2") && ContainsSubstring("harmlessFlags"));
  CHECK(project.run({"lint", "--strict"}).status == 1);

  const Project vouched =
      built_by(program + " --new-packing=2 a.frag", "a.frag", tinted_glsl, {"--new-packing"});
  CHECK(vouched.offsets({"."}) == Strings{"0 16"});
  CHECK(vouched.findings().empty());
}

TEST_CASE("doubted offsets are not held against a C++ twin") {
  needs_libclang();
  const auto mismatches = [](const std::string& flags) {
    const Project project =
        built_by("glslc a.frag " + flags, "a.frag",
                 "#version 450\n// shadelens: host look.h Look\n"
                 "layout(binding = 0) uniform Look { float gain; vec3 tint; };\nvoid main() {}");
    project.folder().write("look.h", "struct Look { float gain; float tint[3]; };");
    return std::ranges::count(project.findings({"a.frag"}), "host-mismatch a.frag:3");
  };
  CHECK(mismatches("-c") == 1);
  CHECK(mismatches("-fnew-packing") == 0);
}

TEST_CASE("an unknown flag hides no error") {
  CHECK(built_by("dxc -T ps_6_0 -Znew a.hlsl", "a.hlsl", "\nfloat4 main() : SV_Target { return typo; }")
            .findings() == Strings{"checks-limited a.hlsl:2", "compile-error a.hlsl:2"});
}

TEST_CASE("a value that no table has, and a response file that is missing, are doubts too") {
  const std::string command = GENERATE("dxc -spirv -fspv-target-env=other", "dxc -spirv -fvk-t-shift x 0",
                                       "dxc @gone.rsp", "glslc -fshader-stage=other", "glslang -Pstruct",
                                       "slangc -Xdxc -Zpr", "slangc -target cuda", "slangc -Xfxc -anything");
  INFO(command);
  const std::vector<core::Doubt> doubts = settings_of(command).doubts;
  REQUIRE(doubts.size() == 1);
  CHECK((doubts[0].unknown & core::fact::values) == core::fact::values);
}

TEST_CASE("harmless flags raise no doubt, and their values are not taken for flags") {
  const std::string command = GENERATE(
      "dxc -nologo /Zi -Qembed_debug -O3 -WX -Wno-conversion -Fd -a.pdb -Vn g_main -denorm ftz -T ps_6_0 "
      "a.hlsl",
      "dxc -spirv -fspv-extension=KHR -fspv-debug=line -fvk-invert-y -T vs_6_0 a.hlsl -Fo a.spv && xxd -i "
      "a.spv",
      "glslc -c -g -MD -MF a.d -Werror -mfmt=num --target-env=vulkan1.2 a.frag -o - > a.inc",
      "glslangValidator -V --quiet --VN words --depfile a.d -gVS --target-env spirv1.4 a.frag -o a.h",
      "slangc a.slang -target spirv -capability spirv_1_5 -g2 -O2 -warnings-disable 41012 -Xdxc -Zi -o a.spv");
  INFO(command);
  CHECK(settings_of(command).doubts.empty());
}

TEST_CASE("flags that move bindings leave the offsets known") {
  const std::string command = GENERATE("glslang -V --shift-UBO-binding frag 10 a.frag",
                                       "glslang -V --rsb frag 3 a.frag", "glslc -fubo-binding-base 10 a.frag");
  const Project project = built_by(command, "a.frag", tinted_glsl);
  CHECK(each_resource(project, "index") == "null");
  CHECK(project.inspect({"."})[0]["entry_points"][0]["ranges"].is_null());
  CHECK(project.offsets({"."}) == Strings{"0 16"});
  CHECK(project.findings().empty());
}

TEST_CASE("without optimisation, what dead code mentions may be kept and move the registers") {
  const WithoutDxc without_dxc;
  const auto built_with = [](const std::string& flags, const std::string& text) {
    return built_by(fmt::format("dxc -T ps_6_0 {} a.hlsl", flags), "a.hlsl", text);
  };
  CHECK(each_resource(built_with("-O3", partly_dead_hlsl), "index") == "null null 0");
  const std::string flag = GENERATE("-Od", "/O0", "-Gis");
  CHECK(each_resource(built_with(flag, partly_dead_hlsl), "used") == "false null true");
  CHECK(each_resource(built_with(flag, partly_dead_hlsl), "index") == "null null null");
  CHECK(each_resource(
            built_with(flag, "Texture2D never, live; float4 main() : SV_Target { return live[uint2(0, 0)]; }"),
            "index") == "null 0");
}

TEST_CASE("SPIR-V may keep any variable, but its bindings do not depend on that") {
  const std::string flag = GENERATE("-Od", "-fspv-preserve-bindings", "-fspv-preserve-interface");
  const Project project = built_by("dxc -T ps_6_0 -spirv a.hlsl " + flag, "a.hlsl", partly_dead_hlsl);
  CHECK(each_resource(project, "used") == "null null true");
  CHECK(each_resource(project, "index") == "0 1 2");
}

TEST_CASE("glslc -O drops what only dead code uses") {
  const std::string text = R"(#version 450
    layout(binding = 0) uniform sampler2D dead;
    layout(binding = 1) uniform sampler2D live;
    layout(location = 0) out vec4 colour;
    void main() { vec4 unread = texture(dead, vec2(0)); colour = texture(live, vec2(0)); })";
  CHECK(each_resource(built_by("glslc -O a.frag", "a.frag", text), "used") == "false true");
  CHECK(each_resource(built_by("glslc -O -O0 a.frag", "a.frag", text), "used") == "true true");
  CHECK(each_resource(built_by("glslc -Os a.frag", "a.frag", text), "used") == "null true");
}

TEST_CASE("a flag that allows more turns errors into a note") {
  const WithoutDxc without_dxc;
  const Project project =
      built_by("dxc -T ps_6_0 -Gec -HV 2016 a.hlsl", "a.hlsl", "float4 main() : SV_Target {\nreturn typo; }");
  CHECK(project.findings() == Strings{"checks-limited a.hlsl:2"});
  CHECK_THAT(project.message(), ContainsSubstring("-Gec") && ContainsSubstring("typo"));
}

TEST_CASE("a switch of slangc's is passed on, and hides no other error") {
  const std::string text = "enum Side { left };\nint side() { return left; }\nint other() { return typo; }";
  CHECK(built_by("slangc -unscoped-enum -ignore-capabilities -target spirv a.slang", "a.slang", text)
            .findings() == Strings{"compile-error a.slang:3"});
}

TEST_CASE("HLSL's offsets are followed in GLSL") {
  const std::string command = GENERATE("glslc -fhlsl-offsets a.frag", "glslang -V --hlsl-offsets a.frag");
  CHECK(built_by(command, "a.frag", tinted_glsl).offsets({"."}) == Strings{"0 4"});
  CHECK(built_by(command, "a.frag", std::string{tinted_glsl} + " broken").offsets({"."}) ==
        Strings{"null null"});
}

TEST_CASE("what glslang's flags allow is no error") {
  const auto [flags, text] = GENERATE(table<std::string, std::string>({
      {"--auto-map-locations", "#version 450\nin vec4 given; out vec4 colour; void main() { colour = given; }"},
      {"-R --amb",
       "#version 450\nuniform vec4 tint; layout(location = 0) out vec4 colour; void main() { colour = tint; }"},
      {"--glsl-version 450", "#version 330\nlayout(binding = 0) buffer B { float a; }; void main() { a = 1; }"},
      {"--relax-set-binding-limits",
       "#version 450\nlayout(set = 70, binding = 0) uniform sampler2D s; void main() {}"},
  }));
  INFO(flags);
  CHECK(built_by("glslang -V a.frag", "a.frag", text).run({"lint"}).status == 1);
  const bool needs_newer_glslang = is_windows && flags == "--relax-set-binding-limits";
  CHECK(built_by("glslang -V a.frag " + flags, "a.frag", text).findings() ==
        (needs_newer_glslang ? Strings{"checks-limited a.frag:2"} : Strings{}));
}

TEST_CASE("relaxed Vulkan gathers loose uniforms in a block") {
  const Project project = built_by("glslang -V -R --amb a.frag", "a.frag", R"(#version 450
    uniform float gain; uniform vec3 tint;
    layout(location = 0) out vec4 colour;
    void main() { colour = vec4(tint, gain); })");
  CHECK(project.offsets({"."}) == Strings{"0 16"});
  CHECK(each_resource(project, "index") == "0");
  CHECK(each_resource(project, "used") == "true");
}

TEST_CASE("SPIR-V for OpenGL has std140 blocks, specialization constants and its own macro") {
  const Project project = built_by("glslang -G a.frag", "a.frag", R"(#version 450
    layout(constant_id = 0) const int count = 2;
    #if defined(GL_SPIRV) && !defined(VULKAN)
    layout(binding = 0) uniform Look { float gain; vec3 tint; };
    #endif
    layout(location = 0) out vec4 colour;
    void main() { colour = vec4(tint, gain) * count; })");
  CHECK(project.findings().empty());
  CHECK(project.offsets({"."}) == Strings{"0 16"});
}

TEST_CASE("macros are defined and undefined in order, and only DXC gives them the value 1") {
  const std::string text =
      "#version 450\nlayout(binding = 0) uniform U {\n#ifdef WIDE\nvec4 first;\n#endif\nvec4 last; };\nvoid "
      "main() {}";
  CHECK(built_by("glslang -V -DWIDE -UWIDE a.frag", "a.frag", text).offsets({"."}) == Strings{"0"});
  CHECK(built_by("glslang -V -UWIDE --D WIDE a.frag", "a.frag", text).offsets({"."}) == Strings{"0 16"});
  CHECK(built_by("glslang -V '-P#define WIDE 1' a.frag", "a.frag", text).offsets({"."}) == Strings{"0 16"});
  CHECK(settings_of("dxc -DA").defines.at(0).value == "1");
  for (const char* command : {"glslc -DA", "glslang -DA", "slangc -DA"})
    CHECK(settings_of(command).defines.at(0).value.empty());
}

TEST_CASE("HLSL that glslang builds has glslang's offsets, macros and errors") {
  const std::string command =
      GENERATE("glslang -V -D -S frag -e main a.hlsl", "glslc -fshader-stage=frag a.hlsl");
  const Project project = built_by(command, "a.hlsl", R"(
    struct Part { float a; float3 b; float2x3 m; };
    #ifndef __hlsl_dx_compiler
    cbuffer Frame : register(b3, space1) { float list[2]; float after; half low; float2x3 m; float last; Part part; };
    #endif
    StructuredBuffer<Part> parts;
    float4 main() : SV_Target { return after + parts[0].a; })");
  CHECK(project.findings().empty());
  CHECK(project.offsets({"."}) == Strings{"0 20 24 32 72 80"});
  CHECK(each_resource(project, "index") == "3 null");
  CHECK(project.inspect({"."})[0]["resources"][1]["layout"]["size"] == 64);
  CHECK(built_by(command, "a.hlsl", "float4 main() : SV_Target {\nreturn typo; }").findings() ==
        Strings{"compile-error a.hlsl:2"});
}

TEST_CASE("a command that builds a root signature names no entry point") {
  CHECK(built_by("dxc -T rootsig_1_1 -E SIGNATURE a.hlsl", "a.hlsl", "#define SIGNATURE \"CBV(b0)\"")
            .findings()
            .empty());
}

TEST_CASE("slangc takes its target from the output's extension") {
  const std::string text = "cbuffer Look { float gain; float3 tint; }";
  CHECK(built_by("slangc a.slang -profile sm_6_0 -o a.dxil", "a.slang", text).offsets({"."}) == Strings{"0 4"});
  CHECK(built_by("slangc a.slang -o a.spv", "a.slang", text).offsets({"."}) == Strings{"0 16"});
}

TEST_CASE("under the dx layout, DXC packs push constants and shader records tightly and Slang does not") {
  const std::string attribute = GENERATE("push_constant", "shader_record_ext");
  const auto marked = [](const std::string& name) {
    return "struct P { float2 a; float3 b; float c[2]; float2x2 m; float d; };\n[[vk::" + name +
           "]] ConstantBuffer<P> p;";
  };
  CHECK(
      built_by("dxc -T lib_6_6 -spirv -fvk-use-dx-layout a.hlsl", "a.hlsl", marked(attribute)).offsets({"."}) ==
      Strings{"0 8 20 28 44"});
  CHECK(built_by("slangc -target spirv -fvk-use-dx-layout a.slang", "a.slang", marked("push_constant"))
            .offsets({"."}) == Strings{"0 16 32 64 88"});
}

}  // namespace tests
