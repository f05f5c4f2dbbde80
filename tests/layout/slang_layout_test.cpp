#include <slang.h>

#include <fmt/format.h>
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/backends/slang/slang_ref.hpp"
#include "core/backends/spirv/reflect.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using core::SlangRef;
using core::Target;

/// What Slang really emits for `main`, which its reflection does not always say.
std::vector<core::CompiledResource> emitted(const std::string& source) {
  SlangRef<slang::IGlobalSession> global;
  slang::createGlobalSession(global.out());
  const slang::TargetDesc target{.format = SLANG_SPIRV, .profile = global->findProfile("spirv_1_6")};
  SlangRef<slang::ISession> session;
  global->createSession(
      {.targets = &target, .targetCount = 1, .defaultMatrixLayoutMode = SLANG_MATRIX_LAYOUT_COLUMN_MAJOR},
      session.out());
  slang::IModule* module = session->loadModuleFromSourceString("a", "a.slang", source.c_str());
  REQUIRE(module != nullptr);
  SlangRef<ISlangBlob> code;
  module->getTargetCode(0, code.out());
  REQUIRE(code);
  return core::spirv::reflect(
             {static_cast<const std::uint32_t*>(code->getBufferPointer()), code->getBufferSize() / 4})
      .value();
}

}  // namespace

TEST_CASE("a Slang buffer has the offsets of the emitted SPIR-V") {
  const std::string members =
      GENERATE("float a; [[vk::offset(32)]] float4 b; float z;", "float a; float3 b; bool c; double z;",
               "float a; Inner b; float z;", "half a; row_major float2x3 b; uint64_t z;");
  const std::string buffer =
      GENERATE("ConstantBuffer<S>", "StructuredBuffer<S>", "StructuredBuffer<S, ScalarDataLayout>",
               "StructuredBuffer<S, Std140DataLayout>", "ConstantBuffer<S, Std430DataLayout>");
  const bool is_structured = buffer.starts_with("Structured");
  const std::string source = fmt::format(
      "struct Inner {{ double x; float y; }}; struct S {{ {} }}; {} data;\n"
      "[shader(\"fragment\")] float4 main() : SV_Target {{ return float(data{}.z); }}",
      members, buffer, is_structured ? "[0]" : "");
  INFO(source);
  const Fixture shader{"a.slang", source};
  const core::BufferLayout& ours = *shader.resource("data").layout;
  core::CompiledType theirs = emitted(source).at(0).contents.value();
  if (is_structured) {
    CHECK(ours.size == theirs.children.at(0).stride);
    theirs = core::CompiledType{theirs.children.at(0).children.at(0)};
  }
  REQUIRE(ours.root->members.size() == theirs.children.size());
  for (std::size_t at = 0; at < theirs.children.size(); ++at)
    CHECK(ours.root->members[at].offset == theirs.children[at].offset);
}

TEST_CASE("tuples and optionals have the offsets of the emitted SPIR-V, and named members") {
  const std::string member = GENERATE("Optional<int>", "Optional<float3>", "Tuple<int, float3, half>");
  const std::string source = fmt::format(
      "struct S {{ {} a; int z; }}; ConstantBuffer<S> data;\n"
      "[shader(\"fragment\")] float4 main() : SV_Target {{ return data.z; }}",
      member);
  INFO(source);
  const std::string offsets = Fixture{"a.slang", source}.offsets("data");
  const core::CompiledType theirs = emitted(source).at(0).contents.value();
  CHECK(offsets.starts_with(
      fmt::format("a 0, a._0 0, a._1 {},", theirs.children.at(0).children.at(1).offset.value())));
  CHECK(offsets.ends_with(fmt::format("z {}", theirs.children.at(1).offset.value())));
}

TEST_CASE("nothing is known past a type whose size Slang's reflection gets wrong") {
  const std::string member = GENERATE("Optional<Optional<int>>", "DifferentialPair<float3>", "IShape",
                                      "Optional<IShape>", "vector<float, 0>");
  const std::string source = fmt::format(
      "interface IShape {{ float area(); }};\nstruct Inner {{ {0} held; }};\n"
      "struct S {{ int a; Inner b; int z; }};\nRWStructuredBuffer<S> data; RWStructuredBuffer<{0} > bare;",
      member);
  INFO(source);
  const Fixture shader{"a.slang", source, {.targets = {Target::vulkan, Target::d3d12}}};
  CHECK(shader.offsets("data").starts_with("a 0, b ?"));
  CHECK(shader.offsets("data").ends_with("z ?"));
  CHECK_FALSE(shader.resource("data").layout.value().size);
  CHECK_FALSE(shader.resource("bare").layout.value().size);
  CHECK(shader.reported("layout-differs").empty());
}

TEST_CASE("vk::offset moves a Slang member") {
  CHECK(
      Fixture{"a.slang", "struct S { float a; [[vk::offset(32)]] float4 b; }; ConstantBuffer<S> data;"}.offsets(
          "data") == "a 0, b 32");
}

TEST_CASE("each target lays a Slang struct out its own way") {
  const auto on_target = [](Target target) {
    const Fixture shader{"a.slang",
                         "struct S { float a; float3 b; float c[2]; row_major float2x3 m; float z; };\n"
                         "ConstantBuffer<S> constants; StructuredBuffer<S> items;",
                         on(target)};
    return fmt::format("{}; {}; {}", shader.offsets("constants"), shader.offsets("items"),
                       *shader.resource("items").layout->size);
  };
  CHECK(on_target(Target::d3d12) == "a 0, b 4, c 16, m 48, z 76; a 0, b 4, c 16, m 24, z 48; 52");
  CHECK(on_target(Target::vulkan) == "a 0, b 16, c 32, m 64, z 96; a 0, b 16, c 28, m 48, z 80; 96");
  CHECK(on_target(Target::webgpu) == on_target(Target::vulkan));
  CHECK(on_target(Target::metal) == "a 0, b 16, c 32, m 48, z 80; a 0, b 4, c 16, m 24, z 48; 52");
}

TEST_CASE("generics, imports and pointers come from Slang") {
  const Fixture shader{
      "a.slang",
      "import shapes.ring_buffer;\nstruct Node { float a; float3 b; };\n"
      "struct S { Ring<float3, 2> ring; Node* node; }; ConstantBuffer<S> data;",
      {.files = {{"shapes/ring-buffer.slang", "struct Ring<T, let N : int> { T items[N]; uint head; }"}}}};
  CHECK(shader.offsets("data") == "ring 0, ring.items 0, ring.head 32, node 48");
  CHECK(shader.offsets("Node") == "a 0, b 4");
}

TEST_CASE("a Slang file with an error keeps its layouts and bindings") {
  const std::string broken =
      GENERATE("float4 f() { return nowhere; }", "float4 f() {\n  if (true) {\n    return lerp(1,\n}",
               "float4 half_typed(",
               "[shader(\"fragment\")] float4 f(float size : SV_GroupIndex) : SV_Target { return size; }");
  const Fixture shader{
      "a.slang",
      fmt::format("Sampler2D first;\n{}\nstruct S {{ float a; float3 b; }};\nConstantBuffer<S> data;", broken),
      {.broken = true}};
  INFO(broken);
  CHECK(std::ranges::contains(shader.all_findings(), "compile-error", &core::Finding::rule));
  CHECK(shader.offsets("data") == "a 0, b 16");
  CHECK(shader.slots() == Strings{"first: set 0, binding 0 (auto)", "data: set 0, binding 1 (auto)"});
}

TEST_CASE("when Slang cannot load the declarations, only what the reader is sure of is given") {
  const Fixture shader{
      "a.slang",
      "struct S { float a; floa b; float c; };\nConstantBuffer<S> data;\n[[vk::binding(4)]] Texture2D t;",
      {.broken = true}};
  CHECK(shader.offsets("data") == "a 0, b ?, c ?");
  CHECK(shader.slots() == Strings{"data: ?", "t: set 0, binding 4"});
}

TEST_CASE("declarations that Slang rejects do not cost the layouts that do not need them") {
  const Fixture shader{"a.slang",
                       R"(
    static const bool shadows = FROM_THE_BUILD;
    struct Cursor { missing_t position; }
    struct Handle { uint bits; __init(uint value) { bits = value; } }
    struct Box<T> { Handle handle = {}; T value; void move(Cursor cursor) {} }
    ConstantBuffer<Box<float3>> box;)",
                       {.broken = true}};
  CHECK(shader.offsets("box") == "handle 0, handle.bits 0, value 16");
  CHECK(shader.slots() == Strings{"box: set 0, binding 0 (auto)"});
}

TEST_CASE("without an include, a Slang file has its offsets but no automatic slot") {
  const Fixture shader{"a.slang",
                       "struct Box<T> { float a; T b; }\nConstantBuffer<Box<float2>> box;\n#include \"gone.h\"",
                       {.broken = true}};
  CHECK(shader.findings() == Strings{"missing-include 3"});
  CHECK(shader.offsets("box") == "a 0, b 8");
  CHECK(shader.slots() == Strings{"box: ?"});
}

}  // namespace tests
