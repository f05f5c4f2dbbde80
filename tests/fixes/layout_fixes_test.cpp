#include <fmt/format.h>
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "core/layout/layout_engine.hpp"
#include "core/layout/layout_numbers.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/project.hpp"
#include "tests/support/random_struct.hpp"

namespace tests {
namespace {

using core::Target;

const core::BufferLayout& buffer_in(const core::ShaderFacts& shader) {
  return shader.resources.at(0).layout.value();
}

/// Tried by brute force.
core::Bytes smallest_size(const core::BufferLayout& buffer) {
  core::Type type = *buffer.root->type;
  core::Bytes smallest = buffer.size.value();
  std::ranges::sort(type.fields, {}, &core::Field::name);
  do {
    smallest = std::min(smallest, lay_out(make_type(type), buffer.options)->size.value());
  } while (std::ranges::next_permutation(type.fields, {}, &core::Field::name).found);
  return smallest;
}

/// With the cursor in its block.
std::string random_block(std::uint32_t seed, std::string_view packing) {
  const RandomStruct random = random_struct(seed);
  return fmt::format("{}{}layout({}, binding = 0) buffer @|B {{\n{}}} b;\nvoid main() {{}}", glsl_preamble,
                     glsl_parts(random), packing, glsl_members(random));
}

}  // namespace

TEST_CASE("padding keeps comments, tabs and line endings") {
  const Options options{.targets = {Target::vulkan, Target::d3d12}};
  const Fixture shader{
      "a.hlsl", "struct S {\r\n\tfloat3 a;  // café\r\n\tfloat3 b, c; /* x */\r\n};\r\nStructuredBuffer<S> s;",
      options};
  const std::optional<core::Fix> fix = shader.quick_fix("layout-differs");
  CHECK(shader.after(fix) ==
        "struct S {\r\n\tfloat3 a;  // café\r\n\tuint _pad0;\r\n\tfloat3 b; uint _pad1; float3 c; /* x "
        "*/\r\n\tuint _pad2;\r\n};\r\nStructuredBuffer<S> s;");
  CHECK(fix->is_safe);
}

TEST_CASE("reordering carries each member's comments, and says what it saves") {
  const Fixture shader{"a.comp",
                       "#version 450\nlayout(binding = 0) uniform @|B {\n  float a;  // one\n\n  // about b\n  "
                       "vec4 b;\n  float c, d;\n};\nvoid main() {}"};
  const std::optional<core::Fix> fix = shader.action("Reorder");
  CHECK(fix.value().title == "Reorder 'B' to save 12 of 40 bytes under std140");
  CHECK(shader.after(fix) ==
        "#version 450\nlayout(binding = 0) uniform B {\n  // about b\n  vec4 b;\n\n  float a;  // one\n  float "
        "c; float d;\n};\nvoid main() {}");
}

TEST_CASE("a struct is left alone where a change would break its uses or cannot be placed") {
  const auto refusal = [](const std::string& members, const std::string& code) {
    const Fixture shader{
        "a.hlsl",
        fmt::format("#define M(t, n) t n;\nstruct @|S {{\n{}\n}};\nConstantBuffer<S> s;\n{}", members, code),
        {.broken = true}};
    return shader.action("Reorder").value().edits.error_or(core::Error{}).message;
  };
  CHECK(refusal("float a; float4 b; float c;", "").empty());
  CHECK(refusal("float a; float4 b; float c;", "void f() { S t = { 1, float4(2, 2, 2, 2), 3 }; }") ==
        "a.hlsl:6 may rely on the present order of the members of 'S'");
  for (const char* code :
       {"void put(S t) {} void f() { put({1, 2}); }", "void f() { S t; t = {1, 2}; }",
        "void f(S t) { float v[6] = (float[6])t; }", "void f() { float v[6] = {s}; }",
        "ByteAddressBuffer raw; void f() { raw.Load<S>(0); }", "static const uint n = sizeof(S);"}) {
    INFO(code);
    CHECK(refusal("float a; float4 b; float c;", code).contains("present order"));
  }
  CHECK(
      refusal("float a; float4 b; float c;", "void f() { S t = (S)0; float v[2][1] = {{t.a}, {(float)s.c}}; }")
          .empty());
  CHECK(refusal("float a; M(float4, b) float c;", "").contains("macro"));
  CHECK(refusal("float a; float4 b : COLOR; float c;", "").contains("semantic"));
  CHECK(refusal("float a;\n#if 1\nfloat4 b;\n#endif\nfloat c;", "").contains("directives"));
}

TEST_CASE("a struct that a Slang property builds from braces is not reordered") {
  const auto refusal = [](const std::string& property) {
    const Fixture shader{"a.slang", fmt::format("struct @|S {{ float a; float4 b; float c; }};\n"
                                                "ConstantBuffer<S> s;\nstruct T {{ property {} }};",
                                                property)};
    return shader.action("Reorder").value().edits.error_or(core::Error{}).message;
  };
  CHECK(refusal("S p { get { return {1, float4(2), 3}; } }").contains("present order"));
  CHECK(refusal("p : S { get { return {1, float4(2), 3}; } }").contains("present order"));
  CHECK(refusal("float2 p { get { return {1, 2}; } }").empty());
}

TEST_CASE("offsets are written in each language's way") {
  const auto written = [](const std::string& name, const std::string& text, Target target) {
    const Fixture shader{name, text, on(target)};
    return shader.after(shader.action("Write"));
  };
  CHECK(written("a.hlsl", "cbuffer @|B { float a, b; float3 c; };", Target::d3d12) ==
        "cbuffer B { float a : packoffset(c0), b : packoffset(c0.y); float3 c : packoffset(c1); };");
  CHECK(written("a.slang", "struct @|S { float a, b; float3 c; }; ConstantBuffer<S> s;", Target::vulkan) ==
        "struct S { [[vk::offset(0)]] float a; [[vk::offset(4)]] float b; [[vk::offset(16)]] float3 c; }; "
        "ConstantBuffer<S> s;");
}

// Each fixed text is compiled again, and Fixture holds its layout against glslang's.
TEST_CASE("each fix of a random block achieves what it claims") {
  std::map<std::string, int> tried;
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    const Options options{.targets = {Target::vulkan, Target::d3d12}};
    const Fixture shader{"a.comp", random_block(seed, seed % 2 == 0 ? "std430" : "std140"), options};
    const core::BufferLayout& before = buffer_in(shader.facts());
    INFO(shader.facts().file->text());
    for (const std::string title : {"Pad", "Reorder", "Make", "Write"}) {
      const std::optional<core::Fix> fix = shader.action(title);
      if (title == "Reorder" && before.root->members.size() <= 5)
        REQUIRE(fix.has_value() == (smallest_size(before) < before.size));
      if (!fix || !fix->edits) continue;
      ++tried[title];
      const Fixture fixed{"a.comp", shader.after(fix), options};
      const core::BufferLayout& now = buffer_in(fixed.facts());
      INFO(fix->title << "\n" << fixed.facts().file->text());
      REQUIRE(differences(before, now).empty() == fix->is_safe);
      if (title == "Pad") REQUIRE(differences(now, buffer_in(fixed.on_each_target().back())).empty());
      if (title == "Reorder") REQUIRE(fix->title.contains(fmt::format("save {} of", *before.size - *now.size)));
      if (title == "Reorder" && now.root->members.size() <= 5) REQUIRE(now.size == smallest_size(before));
      if (title == "Make") REQUIRE(now.root->members.size() > before.root->members.size());
      if (title == "Write")
        REQUIRE(std::ranges::all_of(now.root->type->fields,
                                    [](const core::Field& field) { return field.offset.has_value(); }));
    }
  }
  for (const std::string title : {"Pad", "Reorder", "Make", "Write"}) CHECK(tried[title] >= 10);
}

TEST_CASE("lint --fix moves no byte on the first target, keeps the file's form, and settles") {
  const std::string text =
      "\xEF\xBB\xBFstruct S {\r\n  float3 a; // caf\xE9\r\n  float3 b;\r\n  float "
      "c;\r\n};\r\nStructuredBuffer<S> s : register(t0);";
  const Project project{{"a.hlsl", text}};
  const auto fix = [&project](const std::string& first, const std::string& second) {
    const Outcome outcome = project.run({"lint", "--fix", "--target", first, "--target", second});
    return std::pair{outcome.status, read_file(project.folder().path("a.hlsl"))};
  };
  CHECK(fix("d3d12", "vulkan") == std::pair{1, text});
  const std::string padded =
      "\xEF\xBB\xBFstruct S {\r\n  float3 a; // caf\xE9\r\n  uint _pad0;\r\n  float3 b;\r\n  float "
      "c;\r\n};\r\nStructuredBuffer<S> s : register(t0);";
  CHECK(fix("vulkan", "d3d12") == std::pair{0, padded});
  CHECK(fix("vulkan", "d3d12") == std::pair{0, padded});
}

TEST_CASE("lint --fix leaves a header alone if another shader's bytes would move") {
  const std::string header = "struct S { float a; float4 b; };";
  const Project project{{"s.h", header},
                        {"a.hlsl", "#include \"s.h\"\nConstantBuffer<S> s : register(b0);"},
                        {"b.hlsl", "#include \"s.h\"\nStructuredBuffer<S> s : register(t0);"}};
  const Strings command{"lint", "a.hlsl", "--fix", "--enable", "implicit-padding"};
  CHECK(project.run(command).status == 1);
  CHECK(read_file(project.folder().path("s.h")) == header);
  project.folder().write("b.hlsl", "");
  CHECK(project.run(command).status == 0);
  CHECK(read_file(project.folder().path("s.h")) ==
        "struct S { float a; uint _pad0, _pad1, _pad2; float4 b; };");
}

}  // namespace tests
