#include <fmt/format.h>
#include <catch2/generators/catch_generators.hpp>

#include "tests/ide/marked_shader.hpp"

namespace tests {

TEST_CASE("a call leads to the overload that its arguments pick") {
  MarkedShader{"a.comp", R"(#version 450
float @Apick(float x) { return x; }
vec3 @Bpick(vec3 x) { return x; }
int @Cpick(int x) { return x; }
float @Dmax(bool a, bool b, bool c) { return 1; }
void main() {
  vec4 v;
  @apick(v.x); @bpick(v.rgb); @cpick(1); @apick(1.0); @bpick(@bpick(v.xyz) * 2); @apick(@zlength(v));
  @zmax(1.0, 2.0); @dmax(true, true, true);
})"}
      .check_definitions();

  const std::string name = GENERATE("a.hlsl", "a.slang");
  MarkedShader{name, R"(
struct Light { float power; };
Texture2D<float4> albedo; SamplerState linear_sampler; StructuredBuffer<Light> lights;
float @Apick(float x) { return x; }
float @Bpick(float4 x) { return x.x; }
float @Cpick(Light x) { return x.power; }
float @Dpick(uint x, float scale = 1) { return x; }
void f(uint i) {
  @apick(lights[i].power); @bpick(albedo.@zSample(linear_sampler, 0)); @cpick(lights.Load(0)); @dpick(i); @dpick(i, 2);
})"}
      .check_definitions();
}

TEST_CASE("a call whose arguments do not tell leads to each overload that it may be") {
  const MarkedShader shader{"a.hlsl", R"(
float @Apick(float x) { return x; }
float @Bpick(float3 x) { return x.x; }
float @Cpick(float x, float y) { return x; }
void f() { @upick(undeclared); @vpick(1.0f); })"};
  CHECK(shader.definitions('u') == "AB");
  CHECK(shader.occurrences('A') == "Auv");
  CHECK(shader.occurrences('B') == "Bu");
  CHECK(shader.occurrences('C') == "C");
}

TEST_CASE("a prototype and its definition are one function") {
  const MarkedShader shader{"a.comp", R"(#version 450
float @pshade(float);
float @Qshade(vec2 uv);
void main() { @ashade(1.0); @bshade(vec2(0)); }
float @Dshade(float x) { return x; })"};
  CHECK(shader.definitions('a') == "D");
  CHECK(shader.definitions('p') == "D");
  CHECK(shader.occurrences('D') == "paD");
  CHECK(shader.definitions('b') == "Q");
  CHECK(shader.occurrences('Q') == "Qb");

  MarkedShader{"a.hlsl", R"(
struct @cCloud;
struct @CCloud { float @Ddensity; float @mmass(float by); };
float @cCloud::@Mmass(float @Bby) { return @ddensity * @bby; }
float f(@cCloud cloud) { return cloud.@mmass(2); })"}
      .check_definitions();
}

TEST_CASE("names are looked up through namespaces") {
  MarkedShader{"a.hlsl", R"(
static const float @Gscale = 1;
namespace @SSky { static const float @Ascale = 2; namespace @IInner { float @Ff() { return @ascale + ::@gscale; } } }
namespace @SSky { float @Hg() { return @iInner::@ff() * @ascale; } }
namespace Sea { float @Ddepth() { return @gscale; } }
using namespace Sea;
float h() { return @sSky::@hg() + @sSky::@iInner::@ff() + @gscale + @ddepth() + @zf(); })"}
      .check_definitions();
}

TEST_CASE("members are found through methods, bases and this") {
  const std::string name = GENERATE("a.hlsl", "a.slang");
  MarkedShader{name, R"(
static float @Gpower;
struct @BBase { float @Ppower; float @Aarea() { return this.@ppower + @llater(); } float @Llater() { return 1; } };
struct Spot : @bBase {
  float @Ccone;
  float @Sarea(float @Kcone) { return @ppower * @kcone * this.@ccone * @llater(); }
  Base @Tbase() { Base made; return made; }
};
float f(Spot spots[2], bool which) {
  return spots[0].@ppower + spots[1].@sarea(1) + spots[0].@tbase().@aarea() + ((Base)spots[0]).@ppower + @gpower;
})"}
      .check_definitions();
}

TEST_CASE("a member is found through the arguments of a template") {
  MarkedShader{"a.hlsl", R"(
struct Light { float @Ppower; };
struct Engine { float @Epower; };
template <typename @TT, int @NN> struct @BBox { @tT @Iitems[@nN]; @tT @Ffirst() { return @iitems[0]; } };
template <typename U> U @Ssame(U u) { u.@zpower; return u; }
ByteAddressBuffer bytes;
float f(@bBox<Light, 2> lights, Box<Engine, 1> engines) {
  return lights.@iitems[1].@ppower + engines.@ffirst().@epower + @ssame(lights.first()).@ppower
      + bytes.Load<Engine>(0).@epower;
})"}
      .check_definitions();

  MarkedShader{"a.slang", R"(
interface @IIShape { float @Aarea(); }
struct Disc : @iIShape { float @Darea() { return 3; } property float @Wwidth { get { return 2; } } }
float @Ttotal<@SS : @iIShape>(@sS shape) { return shape.@aarea(); }
float f(Disc disc) { let copy = disc; return @ttotal(copy) + copy.@darea() + copy.@wwidth; })"}
      .check_definitions();
}

TEST_CASE("an inner declaration hides an outer one only while it is in scope") {
  const MarkedShader shader{"a.comp", R"(#version 450
float @Gx;
void f(float @Px) { @px; { @px; float @Lx = @px; @lx; } for (int @Ix = 0; @ix < 2; ++@ix) @ix; @px; }
void main() { @gx; struct @SLocal { float @Mx; }; @sLocal s; s.@mx = @gx; })"};
  shader.check_definitions();
  CHECK(shader.occurrences('G') == "Ggg");
  CHECK(shader.occurrences('P') == "Ppppp");
  CHECK(shader.occurrences('L') == "Ll");
  CHECK(shader.occurrences('M') == "Mm");
}

TEST_CASE("names resolve in and after half-typed code") {
  const std::string typed =
      GENERATE("@llight.@ppower +", "if (@llight.@ppower >", "max(@llight.@ppower,", "@llight.",
               "float y = ; @llight.@ppower", "for (int i = @ttime", ") @ttime");
  CAPTURE(typed);
  MarkedShader{"a.hlsl", fmt::format(R"(
struct Light {{ float @Ppower; }};
static float @Ttime;
void f(Light @Llight) {{
  {}
}}
float g(Light other) {{ return other.@ppower * @ttime; }})",
                                     typed)}
      .check_definitions();
}

TEST_CASE("a mistake does not hide the names that follow it") {
  MarkedShader{"a.hlsl", R"(
struct Light { float @Ppower; };
float f(Light @Llight) {
  Light
  float @Kk = @llight.@ppower @llight.@ppower;
  UNDEFINED_MACRO @zfor (int @Ii = 0; @ii < @kk; ++@ii) {}
  return @kk;
})"}
      .check_definitions();
}

TEST_CASE("the parameter of a subscript is one local for all its accessors") {
  const MarkedShader shader{"a.slang", R"(
struct Row { float cells[2]; __subscript(int @Ii) -> float { get { return cells[@ii]; } set { cells[@ii] = 0; } } }
float f(int i) { return i; })"};
  CHECK(shader.occurrences('i') == "Iii");
}

TEST_CASE("a prototype in an include leads to the definition in the edited file") {
  const core::Path path = core::Path::canonical("/project/a.hlsl");
  core::Workspace workspace;
  workspace.files().set_overlay(core::Path::canonical("/project/b.hlsli"),
                                "float shade(float x);\nfloat twice() { return 2 * shade(1); }\n");
  for (const std::string gap : {"", "\n\n"}) {
    const std::string text =
        "#include \"b.hlsli\"\nstatic float a;" + gap + " float shade(float x) { return x; }";
    workspace.edit(path, text);
    const core::Unit unit = workspace.read(path, {}).value().front();
    REQUIRE(unit.declarations->snapshot);
    const core::NameIndex index{*unit.declarations};
    const auto referents = index.referents_at(*unit.file, static_cast<core::SourceOffset>(text.find("shade")));
    REQUIRE(referents.size() == 1);
    CHECK(index.occurrences_of(referents.front()).size() == 3);
    CHECK(index.occurrences_of(referents.front(), unit.file.get()).size() == 1);
    CHECK_FALSE(index.is_local(referents.front()));
  }
}

TEST_CASE("the names in a file are listed once for each thing that they mean") {
  const MarkedShader shader{"a.hlsl", R"(#define @MBOTH(m) (a.m + a.m + b.m)
struct @AA { float @Xx; };
struct @BB { float @Yx; };
float @Ff(@aA @Pa, @bB @Qb) { return @mBOTH(@xx) + abs(@pa.@yx) + undeclared; })"};
  std::string listed;
  for (const core::NameUse& use : core::NameIndex{shader.declarations()}.names_in(shader.file())) {
    listed += fmt::format("{}{}{} ", shader.mark_at(use.range.begin), shader.mark_at(use.referent.offset),
                          use.is_local ? "(local)" : "");
  }
  CHECK(listed == "MM AA XX BB YY FF aA PP(local) bB QQ(local) mM xX xY pP(local) yX ");
}

}  // namespace tests
