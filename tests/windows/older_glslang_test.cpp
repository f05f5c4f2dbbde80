#include <catch2/generators/catch_generators.hpp>

#include "tests/support/project.hpp"

namespace tests {

// glslang 16.6 compiles both rows with no message.
TEST_CASE("an extension that only a newer glslang has is no error") {
  const auto [code, findings] = GENERATE(table<std::string, Strings>({
      {"require\nvoid main() { bfloat16_t b = bfloat16_t(1); }", {"checks-limited a.comp:2"}},
      {"enable\nvoid main() {}", {}},
  }));
  CHECK(Project{{"a.comp", "#version 460\n#extension GL_EXT_bfloat16 : " + code}}.findings() == findings);
  CHECK(Project{{"a.comp", "#version 460\n#extension GL_EXT_made_up : require\nvoid main() {}"}}.findings() ==
        Strings{"compile-error a.comp:2"});
}

}  // namespace tests
