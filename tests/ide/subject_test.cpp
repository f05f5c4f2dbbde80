#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

/// In a structured buffer, `range` is at 4 in Light and at 12 in Fog.
std::string hover_among_namesakes(std::string_view code) {
  return Fixture{"a.hlsl",
                 fmt::format(R"(
    struct Light {{ float power; float range; }};
    struct Fog {{ float3 colour; float range; }};
    StructuredBuffer<Light> lights : register(t0);
    StructuredBuffer<Fog> fogs : register(t1);
    {})",
                             code),
                 {.targets = {core::Target::d3d12}, .broken = true}}
      .hover();
}

}  // namespace

TEST_CASE("a hover follows the type of any expression") {
  const auto check = [](std::string_view code, const std::string& expected) {
    INFO(code);
    CHECK_THAT(hover_among_namesakes(code), Catch::Matchers::ContainsSubstring(expected));
  };
  const std::string overloads =
      "Light get(int i) { Light l; return l; } Fog get(float2 uv) { Fog f; return f; }";
  check(overloads + "float f() { return get(1).@|range; }", "offset 4,");
  check(overloads + "float f(float4 p) { return get(p.xy).@|range; }", "offset 12,");
  check("template <typename T> T same(T t) { return t; } float f(Fog a) { return same(a).@|range; }",
        "offset 12,");
  check("struct Haze : Fog {}; float f(Haze haze) { return ((Fog)haze).@|range; }", "offset 12,");
  check("typedef Fog Mist; float f() { Mist m[2]; return m[1].@|range; }", "offset 12,");
}

TEST_CASE("a hover does not guess between overloads") {
  CHECK(hover_among_namesakes("Light get(int i) { Light l; return l; } Fog get(float2 uv) { Fog f; return f; }"
                              "float f() { return get(undeclared).@|range; }")
            .empty());
}

TEST_CASE("a variable that has a struct's name is not that struct") {
  CHECK(hover_among_namesakes("float f(float Fog) { return abs(@|Fog); }").empty());
}

}  // namespace tests
