#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/project.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string including(std::string_view name) {
  return fmt::format(
      "#version 450\n#include \"{}\"\nlayout(binding = 0) uniform B {{ vec4 a[N]; float z; }};\nvoid main() "
      "{{}}",
      name);
}

}  // namespace

TEST_CASE("an include is found anywhere in the project, however Windows would spell it") {
  const std::string spelled =
      GENERATE("engine/Shared Code/Sizes.h", R"(SHARED code\sizes.H)", "sizes.h", "/Engine/Shared Code/Sizes.h",
               "Packages/com.studio.core/Shared Code/Sizes.h");
  INFO(spelled);
  const Project project{{"engine/Shared Code/Sizes.h", "#define N 2"}, {"game/fx/a.comp", including(spelled)}};
  CHECK(project.findings().empty());
  CHECK(project.offsets({"game/fx/a.comp"}) == Strings{"0 32"});
}

TEST_CASE("a guessed include is among the assumptions, and guessing can be turned off") {
  const Project project{{"lib/sizes.h", "#define N 2"}, {"fx/a.comp", including("sizes.h")}};
  CHECK(project.assumed("include path", {"fx/a.comp"}) == Strings{"lib (a guess, to find 'sizes.h')"});
  project.folder().write("shadelens.json", R"({"searchProject": false})");
  CHECK(project.findings() == Strings{"missing-include fx/a.comp:2"});
}

TEST_CASE("of several files with the name, the nearest is taken, and a tie is one finding") {
  const Project project{{"one/inc/sizes.h", "#define N 1"},
                        {"two/inc/sizes.h", "#define N 2"},
                        {"two/src/a.comp", including("sizes.h")},
                        {"b.comp", including("sizes.h")}};
  CHECK(project.offsets({"two/src/a.comp"}) == Strings{"0 32"});
  CHECK_THAT(project.message(),
             ContainsSubstring("one/inc/sizes.h, two/inc/sizes.h") && ContainsSubstring("includePaths"));
  project.folder().write("one/inc/sizes.h", "#define N 2");
  CHECK(project.findings().empty());
}

TEST_CASE("Slang gets the module that was guessed") {
  const Project project{{"source/scene/light-data.slang", "struct Light { float a; float3 b; }"},
                        {"passes/a.slang", "import scene.light_data;\nConstantBuffer<Light> light;"}};
  CHECK(project.findings().empty());
  CHECK(project.offsets({"passes/a.slang"}) == Strings{"0 16"});
}

TEST_CASE("an include-only file is read as part of a file that includes it") {
  const std::string name = GENERATE("inner.glsl", "inner.h");
  const auto shader = [](int count) {
    return fmt::format("#version 450\n#define N {}\n#include \"outer.h\"\nvoid main() {{}}", count);
  };
  const Project project{
      {name, "layout(binding = 0) uniform B { vec4 a[N]; float z; };\nfloat f() { return z; }"},
      {"outer.h", fmt::format("#include \"{}\"", name)},
      {"0.comp", fmt::format("#version 450\n#if 0\n#include \"{}\"\n#endif\nvoid main() {{}}", name)},
      {"a.comp", shader(1)},
      {"b.comp", shader(3)}};
  CHECK(project.findings({name}).empty());
  CHECK(project.offsets({name}) == Strings{"0 16"});
  CHECK_THAT(project.assumed("context", {name}).at(0), ContainsSubstring("a.comp (it includes this file"));
  CHECK(project.offsets({name, "--context", "b.comp"}) == Strings{"0 48"});

  project.folder().write(name, "\nfloat f() { return typo; }");
  CHECK(project.findings({name}) == Strings{fmt::format("compile-error {}:2", name)});
  CHECK(project.findings() == Strings{fmt::format("compile-error {}:2", name)});
}

TEST_CASE("a header with an entry point, and a part of a Slang module, borrow a context too") {
  const Project project{{"fill.hlsli", "[numthreads(SIZE, 1, 1)] void main() { int a = SIZE; }"},
                        {"fill8.hlsl", "#define SIZE 8\n#include \"fill.hlsli\""},
                        {"scene.slang", "module scene;\n__include scene_parts;\nstruct Mesh { float a; }"},
                        {"scene-parts.slang", "implementing scene;\nfloat f(Mesh mesh) { return mesh.a; }"}};
  CHECK(project.findings().empty());
}

TEST_CASE("a header that nothing includes gets no false error") {
  const Project project{{"a.hlsli", "float f(Light light) { return light.power * scale; }"},
                        {"b.glsl", "vec3 f(Light light) { return light.colour; }"},
                        {"c.hlsl", "#pragma once\nfloat f() { return scale; }"}};
  CHECK(project.findings() ==
        Strings{"checks-limited a.hlsli:1", "checks-limited b.glsl:1", "checks-limited c.hlsl:2"});
}

TEST_CASE("a macro that the build defines is one finding that names it and the setting") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"a.comp",
       "#version 450\nlayout(binding = 0) buffer B { ITEM_TYPE items[]; };\nvoid main() { items[0] = "
       "ITEM_TYPE(1); }"},
      {"a.comp", "#version 450\nvoid main() { float a = ITEM_TYPE(1);\nfloat b = OTHER;\nb = OTHER; }"},
      {"a.comp",
       "#version 450\nvoid main() { load();\nload(); }\n#if defined(ITEM_TYPE)\nvoid load() {}\n#endif"},
      {"a.hlsl", "\nITEM_TYPE f() { ITEM_TYPE a = 1;\nreturn (ITEM_TYPE)a; }"},
      {"a.slang", "#ifndef ITEM_TYPE\n#error ITEM_TYPE is needed\n#endif\nITEM_TYPE f() { return 1; }"},
  }));
  INFO(text);
  const Project project{{name, text}};
  CHECK(project.findings() == Strings{fmt::format("compile-error {}:2", name)});
  CHECK_THAT(project.message(), ContainsSubstring("ITEM_TYPE") && ContainsSubstring("\"defines\""));
}

TEST_CASE("GLSL without a #version line is read as a version that suits it") {
  const std::string text =
      GENERATE("precision mediump float; varying vec2 uv; void main() { gl_FragColor = uv.xyxy; }",
               "varying vec2 uv; uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }",
               "in vec2 uv; uniform float k; out vec4 c; void main() { c = k * uv.xyxy; }");
  INFO(text);
  CHECK(Project{{"a.frag", text}}.findings().empty());
}

TEST_CASE("an include in angle brackets is found like any other") {
  const std::string name = GENERATE("fx/a.hlsl", "fx/a.slang");
  const Project project{{"include/lib/a.h", "#include <b.h>"},
                        {"include/lib/b.h", "float one() { return 1; }"},
                        {name, "#include <lib/a.h>\nfloat f() { return one() + typo; }"}};
  CHECK(project.findings() == Strings{fmt::format("compile-error {}:2", name)});
  CHECK(project.findings({"-I", "include"}) == Strings{fmt::format("compile-error {}:2", name)});
}

TEST_CASE("includes that are missing for want of a macro are one finding that names it") {
  const Project project{{"shared.h",
                         "#ifndef SHARED_H\n#define SHARED_H 1\n#ifndef IN_SHADER\n#include <vector>\n#include "
                         "<map>\n#endif\n#endif"},
                        {"a.hlsl", "#include \"shared.h\""}};
  CHECK_THAT(project.message(), ContainsSubstring("'vector'") && ContainsSubstring("`#ifndef IN_SHADER`"));
}

TEST_CASE("a name that is undeclared in many places is one finding") {
  const Project project{{"a.hlsl", "void f() { int a = GroupSize_;\nint b = GroupSize_;\nint c = typo; }"}};
  CHECK(project.findings() == Strings{"compile-error a.hlsl:1", "compile-error a.hlsl:3"});
  CHECK_THAT(project.lint().at(0)["message"], ContainsSubstring("\"defines\""));
}

}  // namespace tests
