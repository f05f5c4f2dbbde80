#include "core/ide/selection_ranges.hpp"

#include "tests/ide/marked_shader.hpp"

namespace tests {

TEST_CASE("a selection grows by expressions, brackets, statements and declarations") {
  using Steps = std::vector<std::string>;
  const auto steps = [](std::string_view marked) {
    const MarkedShader shader{"a.hlsl", marked};
    Steps texts;
    for (const core::TextSpan span :
         selection_ranges_at(shader.declarations(), shader.file(), shader.place_of('|')))
      texts.push_back(shader.file().text().substr(span.begin, span.end - span.begin));
    CHECK(texts.back() == shader.file().text());
    texts.pop_back();
    return texts;
  };
  CHECK(steps("struct S { int f() { g(1, a.@|b * 2); h(); } };\n") ==
        Steps{"b", "a.b", "a.b * 2", "1, a.b * 2", "(1, a.b * 2)", "g(1, a.b * 2)", "g(1, a.b * 2);",
              "g(1, a.b * 2); h();", "{ g(1, a.b * 2); h(); }", "int f() { g(1, a.b * 2); h(); }",
              "{ int f() { g(1, a.b * 2); h(); } }", "struct S { int f() { g(1, a.b * 2); h(); } }",
              "struct S { int f() { g(1, a.b * 2); h(); } };"});
  CHECK(steps("int x = ab@| + 1;\n") == Steps{"ab", "ab + 1", "x = ab + 1", "int x = ab + 1;"});
  CHECK(steps("#define M(a) (@|a + 1)\n") == Steps{"a", "a + 1", "(a + 1)", "#define M(a) (a + 1)"});
  CHECK(steps("#define M(a, b) a * (b)\nint x = M(@|p + 1, q);\n") ==
        Steps{"p", "p + 1, q", "(p + 1, q)", "x = M(p + 1, q)", "int x = M(p + 1, q);"});
  CHECK(steps("int x; // a @|b\n") == Steps{"// a b"});
}

}  // namespace tests
