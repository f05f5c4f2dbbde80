#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/fixture.hpp"

namespace tests {

using Catch::Matchers::ContainsSubstring;
using core::Severity;
using core::Target;

constexpr std::string_view storage_blocks = R"(#version 450
  layout(binding = 0) buffer @|Lone { vec4 colours[]; };
  layout(binding = 1) readonly buffer Grid { uint cells[][4]; } grids[2];
  layout(binding = 2) buffer @|Sized { float sum; uint bins[8]; } totals;
  layout(binding = 3) buffer @[@|Mixed@] { uint count; vec4 points[]; } mixed;
  void main() {})";

TEST_CASE("storage blocks are classified as Slang lowers them") {
  const Fixture shader{"a.comp", storage_blocks};
  CHECK(shader.resource("Lone").lowering->kind == core::LoweringKind::array);
  CHECK(shader.resource("grids").lowering->declaration == "StructuredBuffer<uint[4]> grids[2];");
  CHECK(shader.resource("totals").lowering->kind == core::LoweringKind::structure);
  CHECK(shader.resource("mixed").lowering->kind == core::LoweringKind::unresolved);
  CHECK(shader.offsets("mixed") == "count 0, points 16");
  CHECK(shader.strides("mixed") == "points 16");

  CHECK_THAT(shader.hover(0), ContainsSubstring("RWStructuredBuffer<float4> Lone;"));
  CHECK_THAT(shader.hover(1),
             ContainsSubstring("element 0 of") && ContainsSubstring("RWStructuredBuffer<Sized> totals;"));
  CHECK_THAT(shader.hover(2), ContainsSubstring("Mixed* mixed;"));
}

TEST_CASE("an unresolved block is an error only where it has to be lowered") {
  const auto severity_on = [](std::vector<Target> targets) {
    const Fixture shader{"a.comp", storage_blocks, {.targets = std::move(targets)}};
    REQUIRE(shader.findings_are_at_marks());
    CHECK_THAT(shader.all_findings()[0].message,
               ContainsSubstring("Slang cannot") && ContainsSubstring("Split the block") &&
                   ContainsSubstring("byte-address") && ContainsSubstring("pointer"));
    return shader.all_findings()[0].severity;
  };
  CHECK(severity_on({}) == Severity::info);
  CHECK(severity_on({Target::d3d12}) == Severity::error);
  CHECK(severity_on({Target::metal}) == Severity::info);
  CHECK(severity_on({Target::vulkan, Target::webgpu}) == Severity::error);
}

}  // namespace tests
