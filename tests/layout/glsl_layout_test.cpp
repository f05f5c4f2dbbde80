// Fixture holds every Vulkan layout here against glslang's SPIR-V, so each number is the compiler's too.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

Fixture compute(std::string_view declarations, const Options& options = {}) {
  return {"a.comp",
          fmt::format("#version 460\n#extension GL_EXT_scalar_block_layout : require\n"
                      "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                      "#extension GL_EXT_buffer_reference : require\n{}\nvoid main() {{}}\n",
                      declarations),
          options};
}

}  // namespace

TEST_CASE("a float fills the fourth slot of a vec3") {
  CHECK(compute("layout(std140, binding = 0) uniform B { float a; vec3 b; vec3 c; float d; vec2 e; };")
            .offsets("B") == "a 0, b 16, c 32, d 44, e 48");
}

TEST_CASE("std140 gives each array element 16 bytes, and --rule lays it out as std430") {
  const std::string_view block = "layout(std140, binding = 0) uniform B { float a[5]; vec2 b[3]; float c; };";
  CHECK(compute(block).offsets("B") == "a 0, b 80, c 128");
  CHECK(compute(block).strides("B") == "a 16, b 16");
  CHECK(compute(block, {.rule = "std430"}).offsets("B") == "a 0, b 24, c 48");
  CHECK(compute(block, {.rule = "std430"}).strides("B") == "a 4, b 8");
}

TEST_CASE("a GLSL bool takes four bytes") {
  CHECK(compute("layout(binding = 0) uniform B { bool a; bool b; float c; };").offsets("B") == "a 0, b 4, c 8");
}

TEST_CASE("offset and align move a member, and align needs a packing that is spelled out") {
  const std::string members =
      "buffer B { uint a; layout(offset = 16) uint b; layout(align = 64) uint c[4]; uint d; };";
  const Fixture spelled = compute("layout(std430, binding = 0) " + members);
  CHECK(spelled.offsets("B") == "a 0, b 16, c 64, d 80");
  CHECK(spelled.strides("B") == "c 4");
  CHECK(compute("layout(binding = 0) " + members).offsets("B") == "a 0, b 16, c 20, d 36");
  CHECK(compute("layout(binding = 0) " + members, {.rule = "std430"}).offsets("B") == "a 0, b 4, c 8, d 24");
  CHECK(compute("layout(std430, align = 16, binding = 0) buffer B { uint a; uint b; };").offsets("B") ==
        "a 0, b 16");
}

TEST_CASE("an array sized by a specialization constant is laid out for its default") {
  const std::string constant = "layout(constant_id = 3) const uint N = 6u;\n";
  const Fixture direct = compute(constant + "layout(std430, binding = 0) buffer B { uint a[N]; uint b; };");
  CHECK(direct.offsets("B") == "a 0, b 24");
  CHECK(direct.strides("B") == "a 4");
  // glslang leaves room for one element, and the array has no true size.
  const Fixture computed =
      compute(constant + "layout(std430, binding = 0) buffer B { uint a[N * 2]; uint b; };");
  CHECK(computed.offsets("B") == "a 0, b 4");
  CHECK_FALSE(computed.resource("B").layout->root->members[0].layout->size);
}

TEST_CASE("scalar layout puts a member in the tail padding of a struct") {
  CHECK(compute(
            "struct S { uint64_t x; uint y; }; layout(scalar, binding = 0) buffer B { S a; uint b; vec3 c; };")
            .offsets("B") == "a 0, a.x 0, a.y 8, b 12, c 16");
}

TEST_CASE("defaults, majorness and push constants choose the rule") {
  const Fixture shader = compute(R"(
    layout(scalar, row_major) buffer;
    layout(binding = 0) buffer B { float a; mat2x3 m; layout(column_major) mat2x3 n; float z; };
    layout(push_constant) uniform P { layout(offset = 64) float weights[2]; float last; };)");
  CHECK(shader.offsets("B") == "a 0, m 4, n 28, z 52");
  CHECK(shader.strides("B") == "m 8, n 12");
  CHECK(shader.offsets("P") == "weights 64, last 72");
}

TEST_CASE("a buffer reference is 8 bytes, and its block has a layout of its own") {
  const Fixture shader = compute(R"(
    layout(buffer_reference) buffer Node;
    layout(buffer_reference, std430) buffer Node { float value; Node next; vec3 place; };
    layout(push_constant) uniform P { uint count; Node first; };)");
  CHECK(shader.offsets("Node") == "value 0, next 8, place 16");
  CHECK(shader.offsets("P") == "count 0, first 8");
}

TEST_CASE("glslang fills in what the reader cannot evaluate") {
  CHECK(compute("layout(binding = 0) buffer B { float a[int(sqrt(9.0))]; float b; };").offsets("B") ==
        "a 0, b 12");
}

TEST_CASE("OpenGL fixes offsets only for std140 and std430") {
  const Fixture shader{"a.vert", R"(#version 330 core
    uniform Loose { vec3 a; };
    layout(std140) uniform Fixed { float b; vec3 c; };
    void main() { gl_Position = vec4(a + c, b); })"};
  CHECK(shader.facts().target == core::Target::opengl);
  CHECK(shader.offsets("Loose") == "a ?");
  CHECK(shader.offsets("Fixed") == "b 0, c 16");
}

TEST_CASE("a buffer past 4 GiB has no offsets rather than wrapped ones") {
  const Fixture shader = compute(
      "layout(binding = 0) buffer B { mat4 a[2000000000][2000000000]; float b; };\n#error", {.broken = true});
  CHECK(shader.offsets("B") == "a 0, b ?");
}

}  // namespace tests
