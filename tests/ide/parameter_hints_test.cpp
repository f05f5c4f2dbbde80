#include "core/ide/parameter_hints.hpp"

#include "tests/ide/marked_shader.hpp"

namespace tests {

TEST_CASE("a parameter's name is shown where it is certain and says something") {
  const auto hinted = [](const std::string& code) {
    const std::string before =
        "#define TWO 1, 2\n#define TWICE(a) a + a\nint g(int count, int world_pos, int z = 0);"
        "int h(int count, int left); int h(int count, int2 right); struct S { int count; int m(int size); };"
        "void f(S s, int worldPos, float v) { ";
    const MarkedShader shader{"a.hlsl", before + code + " }"};
    std::string text = shader.file().text();
    for (const core::ParameterHint& hint :
         parameter_hints_in(shader.declarations(), shader.file(), {0, 9999}) | std::views::reverse)
      text.insert(hint.offset, std::string{hint.name} + ": ");
    return text.substr(before.size(), text.size() - before.size() - 2);
  };
  CHECK(hinted("g(1, s.m(2), 3);") == "g(count: 1, world_pos: s.m(size: 2), 3);");
  CHECK(hinted("g(s.count, worldPos);") == "g(s.count, worldPos);");
  CHECK(hinted("g(/*count=*/1, 2);") == "g(/*count=*/1, world_pos: 2);");
  CHECK(hinted("h(1, missing);") == "h(count: 1, missing);");
  CHECK(hinted("h(1, int2(2, 3));") == "h(count: 1, right: int2(2, 3));");
  CHECK(hinted("clamp(v, 0, cos(v));") == "clamp(v, low: 0, high: cos(v));");
  CHECK(hinted("g(TWO);") == "g(count: TWO);");
  CHECK(hinted("TWICE(s.m(1));") == "TWICE(s.m(size: 1));");
  CHECK(hinted("g(1, 2, 3, 4);") == "g(1, 2, 3, 4);");
}

}  // namespace tests
