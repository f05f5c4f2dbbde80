// Valid OpenGL that glslang cannot take as it is.
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/project.hpp"

namespace tests {
namespace {

Strings findings_on(const std::string& target, const std::string& name, const std::string& text) {
  return Project{{name, text}}.findings({"--target", target});
}

}  // namespace

TEST_CASE("subroutines limit the checks, and leave the layouts") {
  const Project project{{"a.frag", R"(#version 400 core
    subroutine float Curve(float x);
    subroutine(Curve) float square(float x) { return x * x; }
    subroutine uniform Curve curve;
    layout(std140) uniform Look { float gain; vec3 tint; };
    out vec4 colour;
    void main() { colour = vec4(tint, curve(gain)); })"}};
  CHECK(project.findings() == Strings{"checks-limited a.frag:2"});
  CHECK(project.offsets({"a.frag"}) == Strings{"0 16"});
  CHECK(project.run({"lint", "--target", "vulkan"}).status == 1);
}

TEST_CASE("an extension that glslang lacks limits the checks from its line on") {
  const std::string behaviour = GENERATE("require", "enable");
  const std::string text = "#version 430\n#extension GL_ARB_compute_variable_group_size : " + behaviour +
                           "\nlayout(local_size_variable) in;\nvoid main() {}";
  CHECK(findings_on("opengl", "a.comp", text) == Strings{"checks-limited a.comp:2"});
}

TEST_CASE("an extension that is only enabled hides no error that it cannot explain") {
  const std::string start = "#version 330\n#extension GL_NV_made_up : enable\nout vec4 colour;\n";
  CHECK(findings_on("opengl", "a.frag", start + "void main() { colour = typo; }").back() ==
        "compile-error a.frag:4");
  CHECK(findings_on("opengl", "a.frag", start + "void main() { colour = gl_MadeUpNV; }") ==
        Strings{"checks-limited a.frag:2"});
}

TEST_CASE("an error before a missing feature stands") {
  CHECK(findings_on("opengl", "a.frag",
                    "#version 400\nfloat a = typo;\nsubroutine void Step();\nvoid main() {}") ==
        Strings{"compile-error a.frag:2", "checks-limited a.frag:3"});
}

TEST_CASE("glslang's default limits are not those of an OpenGL device") {
  const auto [name, line] = GENERATE(table<std::string, std::string>({
      {"a.comp", "layout(binding = 3) uniform atomic_uint hits; void main() {}"},
      {"a.comp", "layout(local_size_x = 1536) in; void main() {}"},
      {"a.frag", "layout(binding = 150) uniform sampler2D map; void main() {}"},
      {"a.frag", "uniform sampler2D map; void main() { textureOffset(map, vec2(0), ivec2(-20, 20)); }"},
      {"a.geom", "layout(points) in; layout(points, max_vertices = 1024) out; void main() {}"},
      {"a.vert", "out float gl_ClipDistance[16]; void main() {}"},
  }));
  INFO(line);
  CHECK(findings_on("opengl", name, "#version 450\n" + line) == Strings{"checks-limited " + name + ":2"});
}

TEST_CASE("a limit hides no other error, and is an error where glslang builds the shader") {
  const std::string wide = "#version 450\nlayout(local_size_x = 1536) in;";
  CHECK(findings_on("opengl", "a.comp", wide + "\nvoid main() { typo; }") ==
        Strings{"checks-limited a.comp:2", "compile-error a.comp:3"});
  CHECK(findings_on("opengl", "a.comp", wide + " void main() { typo; }") == Strings{"compile-error a.comp:2"});
  CHECK(findings_on("vulkan", "a.comp", wide + "\nvoid main() {}") == Strings{"compile-error a.comp:2"});
}

TEST_CASE("a bindless handle in a block is evidence of OpenGL") {
  const Project project{{"a.comp", R"(#version 450
    #extension GL_ARB_bindless_texture : require
    layout(std140, binding = 0) uniform Material { sampler2D maps[2]; };
    void main() {})"}};
  CHECK(project.assumed("target", {"a.comp"}) ==
        Strings{"opengl (the block 'Material' holds a bindless handle)"});
  CHECK(project.findings().empty());
}

}  // namespace tests
