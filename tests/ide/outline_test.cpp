#include <fmt/format.h>

#include "core/ide/outline.hpp"
#include "tests/ide/marked_shader.hpp"

namespace tests {
namespace {

/// "Sky::mass(float by)" or "Sky::density:float" for each.
std::string listed_outline(const std::string& name, std::string_view text) {
  const MarkedShader shader{name, text};
  std::string listed;
  for (const core::Definition& each : outline_of(shader.declarations(), shader.file())) {
    const bool has_type = !each.detail.empty() && !each.detail.starts_with('(');
    listed += fmt::format("{}{}{}{} ", each.scope, each.name, has_type ? ":" : "", each.detail);
  }
  return listed;
}

}  // namespace

TEST_CASE("the outline has every name of a typedef, and the members of templates") {
  CHECK(listed_outline("a.hlsl", "typedef float One, Two[2];") == "One Two ");
  CHECK(
      listed_outline("a.hlsl", "template <class T> struct Box { T value; static const int a = 1, b = 2; };") ==
      "Box Box::value:T Box::a Box::b ");
}

TEST_CASE("the outline has a function where its body is, and nothing from inside it") {
  CHECK(listed_outline("a.hlsl", R"(namespace Sky { struct Cloud { float mass(float by); }; }
                                    float Sky::Cloud::mass(float by) { struct Local { int x; }; return by; })") ==
        "Sky Sky::Cloud Sky::Cloud::mass(float by) ");
}

TEST_CASE("the outline keeps what is whole in a half-typed declaration") {
  CHECK(listed_outline("a.hlsl", "struct S {\n  float a, b[\n  int c;\n};\nTexture2D t;") ==
        "S S::a:float S::c:int t:Texture2D ");
}

}  // namespace tests
