#include <slang.h>

#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/backends/slang/slang_ref.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using core::SlangRef;
using core::Target;

std::string compute(std::string_view block, std::string_view body) {
  return fmt::format(
      "#version 450\nstruct Leaf {{ float mass; vec4 motion; }};\nlayout(binding = 0) {};\nvoid main() {{ {} "
      "}}\n",
      block, body);
}

/// The HLSL that Slang itself makes of a GLSL shader. Empty when it fails.
std::string lowered_by_slang(const std::string& source) {
  static const SlangRef<slang::IGlobalSession> global = [] {
    SlangRef<slang::IGlobalSession> session;
    const SlangGlobalSessionDesc description{.enableGLSL = true};
    slang::createGlobalSession(&description, session.out());
    return session;
  }();
  const slang::TargetDesc target{.format = SLANG_HLSL, .profile = global->findProfile("sm_6_6")};
  const slang::CompilerOptionEntry option{slang::CompilerOptionName::IgnoreCapabilities, {.intValue0 = 1}};
  SlangRef<slang::ISession> session;
  global->createSession({.targets = &target,
                         .targetCount = 1,
                         .allowGLSLSyntax = true,
                         .compilerOptionEntries = &option,
                         .compilerOptionEntryCount = 1},
                        session.out());

  SlangRef<ISlangBlob> log;
  slang::IModule* module = session->loadModuleFromSourceString("a", "a.comp", source.c_str(), log.out());
  INFO(text_of(log));
  REQUIRE(module != nullptr);
  SlangRef<slang::IEntryPoint> entry;
  module->findAndCheckEntryPoint("main", SLANG_STAGE_COMPUTE, entry.out(), log.out());
  REQUIRE(entry.get() != nullptr);
  SlangRef<slang::IComponentType> program;
  entry->link(program.out(), log.out());
  SlangRef<ISlangBlob> code;
  program->getEntryPointCode(0, 0, code.out(), log.out());
  return std::string{text_of(code)};
}

}  // namespace

TEST_CASE("the verdict on each shape of block and of use is Slang's own") {
  const auto [block, body] = GENERATE(table<std::string, std::string>({
      {"buffer B { float a[]; }", "a[0] = 1;"},
      {"buffer B { Leaf a[]; } b", "b.a[0].mass = 1;"},
      {"buffer B { float a[][2]; }", "a[0][1] = 1;"},
      {"buffer B { float a[]; } b[2]", "b[1].a[0] = 1;"},
      {"buffer B { uint n; float a[4]; }", "a[n] = 1;"},
      {"buffer B { uint n; float a[]; }", "a[n] = 1;"},
      {"buffer B { uint n; float a[]; } b[2]", "b[1].a[0] = 1;"},
      {"buffer B { float a[]; }", "a[0] = float(a.length());"},
  }));
  const std::string source = compute(block, body);
  INFO(source);
  const Fixture shader{"a.comp", source, on(Target::d3d12)};
  const std::string hlsl = lowered_by_slang(source);
  CHECK(shader.reported("ssbo-unresolved").empty() == !hlsl.empty());
  if (hlsl.empty()) return;
  const std::size_t buffer = hlsl.find("StructuredBuffer<");
  const std::string element = hlsl.substr(buffer, hlsl.find('>', buffer) - buffer);
  CHECK(element.contains("B_") ==
        (shader.facts().resources.at(0).lowering->kind == core::LoweringKind::structure));
}

TEST_CASE("the length of a lone array is unresolved at its use") {
  CHECK(Fixture{"a.comp", compute("buffer B { float a[]; }", "a[0] = a.length();"), on(Target::d3d12)}
            .findings() == Strings{"ssbo-unresolved 4"});
}

TEST_CASE("ssbo-repacked needs a target that lowers, or to be asked for") {
  const std::string source = compute("buffer Canopy { Leaf leaves[]; }", "leaves[0].mass = 1;");
  const Strings expected{
      "warning 3: Slang repacks 'Canopy' as it lowers it: 'motion' is at byte 16 under std430 and at 4 on "
      "d3d12, and the "
      "array stride of 'leaves' is 32 under std430 and 20 on d3d12. Pad it by hand until it has no holes"};
  CHECK(Fixture{"a.comp", source, on(Target::d3d12)}.reported("ssbo-repacked") == expected);
  CHECK(Fixture{"a.comp", source, {.enabled = {"ssbo-repacked"}}}.reported("ssbo-repacked") == expected);
  CHECK(Fixture{"a.comp", source}.findings().empty());
  CHECK(Fixture{"a.comp", source, on(Target::webgpu)}.findings().empty());
}

TEST_CASE("the hover of a lowered block has its read-only form and the scalars that the target lacks") {
  const std::string hover =
      Fixture{"a.comp", compute("readonly buffer @|B { dvec2 a[]; }", ""), on(Target::webgpu)}.hover();
  CHECK(hover.contains("\nStructuredBuffer<double2> B;"));
  CHECK(hover.contains("webgpu has no double"));
}

TEST_CASE("splitting a header from its array gives two blocks that lower") {
  const Fixture shader{
      "a.comp",
      "#version 450\nlayout(std430, binding = 0) buffer Pool {\n  uint alive;  // count\n  float ages[];\n} "
      "pool;\n"
      "layout(binding = 1) uniform U { float dt; };\nvoid main() { pool.ages[pool.alive] = dt; }",
      on(Target::d3d12)};
  const std::string text = shader.after(shader.quick_fix("ssbo-unresolved"));
  CHECK(text ==
        "#version 450\nlayout(std430, binding = 0) buffer Pool {\n  uint alive;  // count\n} pool;\n"
        "layout(std430, binding = 2) buffer PoolArray {\n  float ages[];\n} pool_array;\n"
        "layout(binding = 1) uniform U { float dt; };\nvoid main() { pool_array.ages[pool.alive] = dt; }");
  CHECK(Fixture{"a.comp", text, on(Target::d3d12)}.findings().empty());
}

}  // namespace tests
