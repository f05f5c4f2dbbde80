// Runs with more variants than are held at once.
#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {

TEST_CASE("many variants are still reported in order, linked by name, and held against their twins") {
  needs_libclang();
  const Project project{
      {"a.vert", "#version 450\n#if N != 33\nlayout(location = 0) out vec2 uv;\n#endif\nvoid main() {}"},
      {"a.frag", R"(#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 o;
// shadelens: host t.h T
struct S { float a; float b; };
#if N == 38
layout(binding = 0) uniform B { S s; };
#endif
#if N == 39
layout(binding = 0) uniform Late { float c; };
#endif
void main() { o = uv; })"},
      {"t.h", "struct T { float b; float a; };\nstruct U { float c; };"},
      {"shadelens.json",
       fmt::format(R"({{"matrix": {}, "host": {{"pairs": {{"Late": "t.h U"}}}}}})", matrix_of(40))}};
  Strings found;
  for (const Json& finding : project.lint({"-j1"}))
    found.push_back(finding.value("rule", "") + " " + finding.at("variants").dump());
  CHECK(found == Strings{R"(stage-mismatch ["N=33"])", R"(host-mismatch ["N=38"])"});

  const Json units = project.inspect({"-j1", "a.vert"});
  REQUIRE(units.size() == 40);
  for (std::size_t at = 0; at < units.size(); ++at) CHECK(units[at]["variant"] == fmt::format("N={}", at));
}

}  // namespace tests
