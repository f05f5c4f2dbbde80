// Names, reach and reuse. The types of expressions are held against the compilers in tests/languages.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/base/text.hpp"
#include "core/sema/reachability.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/reading.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {
namespace {

Strings reached_from_main(const Reading& reading) {
  Strings names;
  for (const std::size_t index : reach_of(reading.source(), "main").variables)
    names.push_back(reading.source().variables[index].field.name);
  return names;
}

Strings unresolved_in(const core::Body& body) {
  return {std::from_range, body.unresolved_names() |
                               std::views::transform([](std::string_view name) { return std::string{name}; })};
}

}  // namespace

TEST_CASE("all of a valid shader parses, and each of its names resolves") {
  const std::string name = GENERATE("code.comp", "code.hlsl", "code.slang");
  const Reading reading{name, read_file(fmt::format("{}/tests/fuzz/seeds/{}", SHADELENS_ROOT, name))};
  const core::Declarations& source = reading.source();
  REQUIRE(source.functions.size() > 2);
  for (const core::TreeRef& tree : source.trees) CHECK_FALSE(tree->root().has_error());
  for (core::ItemId item = 0; item < source.items.size(); ++item) {
    const core::Body& body = body_of(source, item);
    INFO(spell(body.declaration().tokens()));
    CHECK_FALSE(body.block().has_error());
    INFO(core::join(body.unresolved_names(), " "));
    CHECK(body.unresolved_names().empty());
  }
}

TEST_CASE("a call reaches only the overload that it picks") {
  const auto reached = [](std::string_view call) {
    return reached_from_main(Reading{"a.hlsl", fmt::format(R"(
      Texture2D a, b, c, d;
      struct First {{ float get() {{ return c[int2(0, 0)].x; }} }};
      struct Second {{ float get() {{ return d[int2(0, 0)].x; }} }};
      float pick(float x);
      float pick(int2 x) {{ return b[x].x; }}
      float main() : SV_Target {{ Second second; return {}; }}
      float pick(float x) {{ return a[int2(x, x)].x; }})",
                                                           call)});
  };
  CHECK(reached("pick(1.5f)") == Strings{"a"});
  CHECK(reached("pick(int2(1, 2))") == Strings{"b"});
  CHECK(reached("second.get()") == Strings{"d"});
  // What we cannot tell may be either.
  CHECK(reached("pick(missing)") == Strings{"a", "b"});
  CHECK(reached("missing.get()") == Strings{"c", "d"});
}

TEST_CASE("what DXC keeps is reached, however the call or the name is found") {
  // Each is what DXC 1.9 keeps `kept` for.
  const std::string code = GENERATE(
      "template <typename T> float f() { return 0; } template <> float f<int>() { return kept; } float g() { "
      "return f<int>(); }",
      "template <typename kept> struct S {}; float g() { return (kept) * (2); }",
      "namespace N { struct S { int m; }; float f(S s) { return kept; } } float f(float x) { return x; } float "
      "g() { N::S s; return f(s); }",
      "template <typename T> struct B { T kept; }; template <typename T> struct D : B<T> { float f() { return "
      "kept; } }; float g() { D<float> d; return d.f(); }",
      "float f(int x) { return kept; } float f(int64_t x) { return 0; } float g() { uint u = 1; return f(u); }",
      "float f(out float x) { x = 0; return 0; } float f(int x) { return kept; } float g() { float x = 1; "
      "return f(x + 1); }",
      "template <typename T, int N = 1> struct S { float f() { return 0; } }; template <> struct S<int> { "
      "float f() { return kept; } }; float g() { S<int> s; return s.f(); }",
      "float g() { bool c = false; if (c) int kept = 1; else return kept; return 0; }");
  INFO(code);
  CHECK(reached_from_main(
            Reading{"a.hlsl", "float kept;\n" + code + "\nfloat main() : SV_Target { return g(); }"}) ==
        Strings{"kept"});
}

TEST_CASE("a length or a type is the one that C++'s lookup finds") {
  // The offsets are DXC's.
  const auto offsets = [](std::string_view declarations) {
    return Fixture{"a.hlsl", fmt::format("{}\nStructuredBuffer<Last> data;", declarations)}.offsets("data");
  };
  CHECK(offsets(R"(static const int N = 2;
    template <typename T> struct P { static const int N = 3; T k; };
    template <typename T> struct D : P<T> { float a[N]; float e; };
    typedef D<float> Last;)")
            .ends_with("e 12"));
  CHECK(offsets(R"(namespace O { struct S { float4 a; }; } namespace X { struct S { float a; }; }
    namespace O { namespace Y { using namespace X; struct F { S s; float t; }; } }
    typedef O::Y::F Last;)")
            .ends_with("t 16"));
  CHECK(offsets(R"(typedef int K; namespace M { typedef int E; } enum { E = 2 };
    namespace N { static const int K = 3; struct S { float a[(K) + 1]; }; }
    struct Last { N::S s; float b[(E) - 1]; float c[(K) + 1]; float d; };)")
            .ends_with("b 16, c 20, d 24"));
  CHECK(offsets(R"(static const int A = 1; namespace N { typedef int A; }
    namespace N { struct S { float a[(A) + 3]; float b; }; } typedef N::S Last;)")
            .ends_with("b 12"));
  CHECK(offsets("typedef int K; template <int K> struct S { float a[(K) + 1]; float b; }; typedef S<3> Last;")
            .ends_with("b 16"));
  // DXC has 16, and a cast would give 4.
  CHECK(offsets(R"(typedef int K; namespace N { static const int K = 3; }
    namespace N { struct S { float a[(K) + 1]; float b; }; } typedef N::S Last;)")
            .ends_with("b ?"));
}

TEST_CASE("types that double with each step are read to the end") {
  std::string text = "template <typename A, typename B> struct P { typedef A T; }; typedef int T0;\n";
  std::string path = "int";
  for (int step = 0; step < 40; ++step) {
    text += fmt::format("typedef P<T{0}, T{0}> T{1};\n", step, step + 1);
    path = fmt::format("P<{}, int>::T", path);
  }
  const Reading reading{"a.hlsl",
                        fmt::format("{}void f(T40 x) {{ f(x); }}\nfloat before; {} after;", text, path)};
  CHECK(reading.body("f").is_complete());
  CHECK(reading.source().variables.back().field.type->name == "int");
}

TEST_CASE("a member with no name is half typed, unless it is a bit-field") {
  const Fixture shader{
      "a.hlsl", "cbuffer C { float4 a; float4 : packoffset(c8);\nfloat z; };", {.broken = true}};
  CHECK(shader.offsets("C") == "a 0, z ?");
}

TEST_CASE("a local hides a global from its declaration to the end of its block") {
  const auto reached = [](std::string_view file, std::string_view code) {
    return reached_from_main(Reading{file, fmt::format("uniform float x;\nvoid main() {{ {} }}", code)}).size();
  };
  CHECK(reached("a.frag", "float x = 1; x += x;") == 0);
  CHECK(reached("a.frag", "{ float x = 1; } x;") == 1);
  CHECK(reached("a.frag", "for (float x = 0; x < 1; ++x) x;") == 0);
  // GLSL 4.60, 4.2.2: the scope of a name starts after its initializer. In HLSL it starts before, as in C++.
  CHECK(reached("a.frag", "float x = x;") == 1);
  CHECK(reached("a.hlsl", "float x = x;") == 0);
}

TEST_CASE("what takes its type from an unknown name is unknown") {
  const Reading reading{"a.hlsl",
                        "void f(float3 v) { v * missing; max(missing, 1.0); missing.x; (float2)missing; }"};
  const core::Body& body = reading.body("f");
  Strings types;
  for (const core::SyntaxNode statement : body.block().children())
    types.push_back(body.type_of(statement.child(0))->lowered->name);
  CHECK(types == Strings{"?", "?", "?", "float2"});
}

TEST_CASE("a body in the includes is checked once for all edits") {
  Reading reading{"a.hlsl", ""};
  reading.add_file("b.hlsli", "float shared_code() { return 1; }\nfloat early() { return late; }");
  const auto edit = [&reading](std::string_view code) {
    reading.edit(fmt::format("#include \"b.hlsli\"\n{}\nfloat main() : SV_Target {{ return early(); }}", code));
  };
  edit("float other;");
  const core::Body* first = &reading.body("shared_code");
  CHECK(unresolved_in(reading.body("early")) == Strings{"late"});
  edit("float late;");
  CHECK(&reading.body("shared_code") == first);
  // A body that lacked a name is checked again when the edited file declares it.
  CHECK(reached_from_main(reading) == Strings{"late"});
}

TEST_CASE("a Slang struct needs no semicolon before a constant") {
  const Reading reading{"a.slang", "struct P { float a; } static const int count = 2; uniform float b[count];"};
  CHECK(reading.source().variables.back().field.type->length == 2);
}

}  // namespace tests
