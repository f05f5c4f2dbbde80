#include "core/ide/description.hpp"

#include "core/base/text.hpp"
#include "tests/ide/marked_shader.hpp"

namespace tests {
namespace {

std::vector<core::Description> descriptions_in(const std::string& name, std::string_view marked) {
  const MarkedShader shader{name, marked};
  return describe_name_at(shader.declarations(), shader.file(), shader.place_of('|'));
}

std::string declared_as(const std::string& name, std::string_view marked) {
  std::vector<std::string> all;
  for (const core::Description& each : descriptions_in(name, marked)) all.append_range(each.declarations);
  return core::join(all, " | ");
}

core::Documentation documented_as(const std::string& name, std::string_view marked) {
  INFO(marked);
  const std::vector<core::Description> descriptions = descriptions_in(name, marked);
  REQUIRE(descriptions.size() == 1);
  return descriptions.front().documentation;
}

}  // namespace

TEST_CASE("a name is described by its declaration, on one line") {
  CHECK(declared_as("a.hlsl",
                    "[numthreads(1, 1, 1)]\nvoid @|main( uint3   id : SV_GroupID ,\n  out float x = 1) {}") ==
        "void main(uint3 id : SV_GroupID, out float x = 1)");
  CHECK(declared_as("a.hlsl", "void f() { float a = 1,b[2] = {1, 2}, c; @|b[0] = a; }") == "float b[2]");
  CHECK(declared_as("a.hlsl", "struct S { float x; } @|s;") == "struct S s");
  CHECK(declared_as("a.hlsl", "struct B {}; template <typename T = int> struct @|S : B { T x; };") ==
        "template <typename T = int> struct S : B");
  CHECK(declared_as("a.hlsl", "typedef float3 Colour; @|Colour c;") == "typedef float3 Colour");
  CHECK(declared_as("a.hlsl", "[[vk::binding(0)]] Texture2D<float> @|t : register(t1);") ==
        "Texture2D<float> t : register(t1)");
  CHECK(declared_as("a.frag", "layout(binding = 0) uniform U { float x; } u; float f() { return @|u.x; }") ==
        "layout(binding = 0) uniform U u");
  CHECK(declared_as("a.slang", "func f<T : IFloat>(x: T) -> T { return @|f(x); }") ==
        "func f<T : IFloat>(x: T) -> T");
  CHECK(declared_as("a.slang", "struct S { property float @|area { get { return 1; } } }") ==
        "property float area");
  CHECK(declared_as("a.slang", "void f(float4 v) { var @|x = v.xy * 2; }") == "var x: float2");
  CHECK(declared_as("a.frag", "void f(ivec4 v) { v.@|xy; }") == "ivec2 xy");
}

TEST_CASE("a description has the types of the instance and the overload") {
  CHECK(declared_as(
            "a.hlsl",
            "template <typename T> struct Box { T get(T fallback); }; Box<int2> b; void f() { b.@|get(0); }") ==
        "int2 get(int2 fallback)");
  CHECK(declared_as("a.hlsl", "Texture2D<uint> t; SamplerState s; void f(float2 uv) { t.@|Gather(s, uv); }") ==
        "uint4 Gather(SamplerState s, float2 location, int2 offset = 0)");
  CHECK(declared_as("a.hlsl", "void f(float3 v) { @|isnan(v); }") == "bool3 isnan(float3 x)");
  CHECK(declared_as("a.frag", "uniform sampler2DMS t; void f() { @|texelFetch(t, ivec2(0), 1); }") ==
        "vec4 texelFetch(sampler2DMS tex, ivec2 position, int sampleIndex)");
  CHECK(declared_as("a.frag", "void f() { @|atan(1.0, 2.0); }") == "float atan(float y, float x)");
}

TEST_CASE("what is unknown is not described as a type") {
  CHECK(declared_as("a.hlsl", "void f() { @|missing = 1; }").empty());
  CHECK(declared_as("a.hlsl", "void f() { missing.@|xy; }").empty());
  CHECK(declared_as("a.slang", "void f() { var @|x = missing(); }") == "var x");
  CHECK(declared_as("a.hlsl", "void f(float3 v) { @|pow(v, missing); }") == "T pow(T base, T exponent)");
  const std::string both = declared_as("a.hlsl", "int g(int a); int2 g(int2 a); void f() { @|g(missing); }");
  CHECK((both == "int g(int a) | int2 g(int2 a)" || both == "int2 g(int2 a) | int g(int a)"));
}

TEST_CASE("a constant is described with its value") {
  const auto value_of = [](const std::string& declaration) {
    const std::string text = declared_as("a.hlsl", "static const int N = 3; " + declaration);
    return text.contains(" = ") ? text.substr(text.find(" = ") + 3) : "";
  };
  CHECK(value_of("static const uint @|x = N << 2;") == "12");
  CHECK(value_of("static const int @|x = 1 - N;") == "-2");
  CHECK(value_of("static const uint @|x = -1;") == "4294967295");
  CHECK(value_of("static const uint64_t @|x = ~0ull;") == "18446744073709551615");
  CHECK(value_of("static const uint @|x = 0xFF;") == "0xFF");
  CHECK(value_of("static const int @|x = 2.5;") == "2");
  CHECK(value_of("static const float @|x = N / 2;") == "1.0");
  CHECK(value_of("static const float @|x = 1.0 / N;") == "0.3333333");
  CHECK(value_of("static const bool @|x = N > 2;") == "true");
  CHECK(value_of("static const int3 @|x = int3(N, 1, 2);") == "{3, 1, 2}");
  CHECK(value_of("enum E { a = N, @|b };") == "4");
  CHECK(value_of("void f() { const int @|x = N + 1; }") == "4");
  CHECK(value_of("static const float @|x = sin(N);") == "sin(N)");
  CHECK(value_of("void f(float y) { const float @|x = y; }").empty());
  // A uniform, whose initializer is ignored, and a variable.
  CHECK(value_of("const int @|x = 1;").empty());
  CHECK(value_of("static int @|x = 1;").empty());

  // As glslang folds them.
  CHECK(declared_as("a.comp", "const int @|x = 0x80000000 >> 4;") == "const int x = -134217728");
  CHECK(declared_as("a.comp", "const int @|x = 0x8000s >> 4;") == "const int x = -2048");
  CHECK(declared_as("a.comp", "const uint @|x = 0x80000000u >> 4;") == "const uint x = 134217728");

  const std::string specialized = "layout(constant_id = 0) const int N = 2; const int ";
  CHECK(descriptions_in("a.comp", specialized + "@|M = N * 2;").at(0).is_specialized);
  CHECK_FALSE(descriptions_in("a.comp", specialized + "@|M = 4;").at(0).is_specialized);
}

TEST_CASE("a doc comment is the one above a declaration, or after it") {
  const auto comment = [](std::string_view marked) { return documented_as("a.hlsl", marked).text; };
  CHECK(comment("// Other.\n\n/// One.\n///\n/// Two.\nfloat @|x;") == "One.\n\nTwo.");
  CHECK(comment("/**\r\n * Näive.\r\n * More.\r\n */\r\n[numthreads(1, 1, 1)]\r\nvoid @|f() {}") ==
        "Näive.\nMore.");
  CHECK(comment("\xEF\xBB\xBF// First.\nfloat @|x;") == "First.");
  CHECK(comment("//------\n// Boxed.\n//------\ntemplate <typename T>\nstruct @|S {\n}; // end") == "Boxed.");
  CHECK(comment("struct S {\n  // Group\n  float @|a;  ///< Metres.\n};") == "Metres.");
  CHECK(comment("enum E {\n  @|a, // Early.\n  b\n};") == "Early.");
  CHECK(comment("// Shared.\nvoid f();\nvoid @|f() {}") == "Shared.");
  CHECK(comment("void f(\n  int @|a, // Count.\n  int b) {}") == "Count.");
  CHECK(comment("// Kept.\n// shadelens: ignore unused-resource\nTexture2D @|t;") == "Kept.");
}

TEST_CASE("a comment about something else is no doc comment") {
  const auto comment = [](std::string_view marked) { return documented_as("a.hlsl", marked).text; };
  CHECK(comment("float a; // Of a.\nfloat @|b;").empty());
  CHECK(comment("// Far.\n\nfloat @|b;").empty());
  CHECK(comment("// Copyright 2020\n// All rights reserved.\nfloat @|b;").empty());
  CHECK(comment("// float old = 1;\nfloat @|b;").empty());
  CHECK(comment("// Of f.\nvoid f(int @|a) {}").empty());
  CHECK(comment("// Of S.\nstruct S { float @|a; };").empty());
  CHECK(comment("float @|a; float b; // Of b.").empty());
}

TEST_CASE("a built-in has a line of our own and a link") {
  const core::Documentation mix = documented_as("a.frag", "void f() { @|mix(0.0, 1.0, 0.5); }");
  CHECK(mix.text.starts_with("Blends linearly"));
  CHECK(mix.link == "https://registry.khronos.org/OpenGL-Refpages/gl4/html/mix.xhtml");
  CHECK(documented_as("a.frag", "void f() { @|dFdy(1.0); }").link.ends_with("/dFdx.xhtml"));
  CHECK(documented_as("a.vert", "out gl_PerVertex { vec4 gl_Position; }; void main() { @|gl_Position; }")
            .text.contains("clip space"));
  CHECK(documented_as("a.frag", "uniform @|texture2D t;").text.starts_with("A texture with no sampler"));
  CHECK(documented_as("a.frag", "@|mat4x3 m;").text ==
        "A matrix of 3 by 4, rows by columns. An index gives a column.");
  CHECK(documented_as("a.hlsl", "@|float4x3 m;").text ==
        "A matrix of 4 by 3, rows by columns. An index gives a row.");
  CHECK(documented_as("a.hlsl", "Texture2D t; void f() { t.@|SampleLevel(); }").link ==
        "https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/dx-graphics-hlsl-to-samplelevel");
  CHECK(documented_as("a.hlsl", "float4 f() : @|SV_TARGET1;").text.contains("render target"));
  CHECK(documented_as("a.hlsl", "[[vk::@|binding(1)]] Texture2D t;").text.contains("descriptor set"));
  CHECK(documented_as("a.slang", "void f() { @|saturate(1.0); }").text == "Keeps x from 0 to 1.");
  CHECK(documented_as("a.slang", "@|half h;").text == "A 16-bit floating-point number.");
  CHECK(documented_as("a.hlsl", "float lerp(bool b); void f() { @|lerp(true); }").empty());
}

}  // namespace tests
