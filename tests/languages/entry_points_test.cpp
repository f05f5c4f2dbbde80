// Which functions are taken for entry points. DXC compiles each of those here with the profile of its stage.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "core/base/text.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

/// "name:stage" for each.
std::string entries_of(std::string_view text, const Options& options = {}) {
  const Fixture shader{"a.hlsl", text, options};
  Strings words;
  for (const core::EntryPoint& entry : shader.facts().entry_points)
    words.push_back(fmt::format("{}:{}", entry.name, entry.stage ? name_of(*entry.stage) : "?"));
  return core::join(words, " ");
}

}  // namespace

TEST_CASE("an entry point's outputs may be out parameters", "[entry points]") {
  CHECK(entries_of(R"hlsl(
    struct Corner { float4 at : SV_Position; float2 uv : UV; };
    struct Colors { float4 albedo : SV_Target0; float4 normal : SV_Target1; };
    void place(float3 p : POSITION, out float4 at : SV_Position) { at = p.xyzz; }
    void place_corner(float3 p : POSITION, out Corner corner) { corner = (Corner)0; }
    void pass_on(inout float4 at : SV_Position) {}
    void fill(out float4 color : SV_Target) { color = 1; }
    void fill_both(Corner corner, out Colors colors) { colors = (Colors)0; }
    void sink(out float depth : SV_DepthGreaterEqual) { depth = 1; }
    void cut(float4 at : SV_Position, float alpha : ALPHA) { clip(alpha); })hlsl") ==
        "place:vertex place_corner:vertex pass_on:vertex fill:fragment fill_both:fragment sink:fragment "
        "cut:fragment");
}

TEST_CASE("an entry point with out parameters has its resources", "[entry points]") {
  const Fixture shader{"a.hlsl", R"hlsl(
    Buffer<float4> points : register(t0);
    void edge(uint id : SV_VertexID, out float4 at : SV_Position) { at = points[id]; }
    float4 ink() : SV_Target { return 1; })hlsl"};
  CHECK(shader.resource("points").used == true);
}

TEST_CASE("a function that fills a struct is a helper beside one that returns it", "[entry points]") {
  CHECK(entries_of(R"hlsl(
    struct Corner { float4 at : SV_Position; };
    void jitter(Corner before, out Corner after) { after = before; }
    Corner place(float4 p : POSITION) { Corner c = { p }; return c; })hlsl") == "place:vertex");
}

TEST_CASE("helpers are no entry points, even when nothing calls them", "[entry points]") {
  CHECK(entries_of(R"hlsl(
    struct Corner { float4 at : SV_Position; float2 uv : UV; };
    Corner make(float4 at) { Corner c = { at, 0, 0 }; return c; }
    Corner blend(Corner a, Corner b) { return a; }
    void flip(inout Corner c) { c.at.y *= -1; }
    void clear(out Corner c) { c = (Corner)0; }
    void test(Corner c) { clip(c.uv.x); }
    float4 common(Corner c) : SV_Target { return c.at; }
    float4 paint(Corner c) : SV_Target { return common(c); })hlsl") == "paint:fragment");
}

TEST_CASE("a name that is not called does not hide an entry point", "[entry points]") {
  CHECK(entries_of(R"hlsl(
    struct Paint { float4 tint; };
    float4 tint() : SV_Target;
    float4 tint() : SV_Target { Paint p = (Paint)1; return p.tint; })hlsl") == "tint:fragment");
}

TEST_CASE("a vertex shader that feeds a later stage needs no position", "[entry points]") {
  CHECK(entries_of(R"hlsl(
    struct Seed { float3 p : POSITION; };
    struct Corner { float4 at : SV_Position; };
    Seed sow(float3 p : POSITION) { Seed s = { p }; return s; }
    void scatter(float3 p : POSITION, out Seed s) { s.p = p; }
    [maxvertexcount(1)] void grow(point Seed s[1], inout PointStream<Corner> to) { to.Append((Corner)0); })hlsl") ==
        "sow:vertex scatter:vertex grow:geometry");
}

TEST_CASE("a main that reads a position and writes nothing is a pixel shader", "[entry points]") {
  CHECK(entries_of("struct Corner { float4 at : SV_Position; };\nvoid main(Corner c) { clip(c.at.x); }") ==
        "main:fragment");
}

}  // namespace tests
