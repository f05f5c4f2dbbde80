// Names, reach and reuse. The types of expressions are held against the compilers in tests/languages.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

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
    CHECK(unresolved_in(body) == Strings{});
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
