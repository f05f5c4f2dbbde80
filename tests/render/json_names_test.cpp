#include "tests/support/project.hpp"

namespace tests {

// They are released, and docs/cli.md lists them.
TEST_CASE("the JSON of a layout keeps its names for a packing", "[json]") {
  const Project project{
      {"a.comp", "#version 450\nlayout(std430, binding = 0) buffer B { float x; };\nvoid main() { x = 1; }\n"}};
  const Json layout = project.inspect({"a.comp"}).at(0).at("resources").at(0).at("layout");
  CHECK(layout.at("rule") == "std430");
  CHECK(layout.at("rule_origin") == "from its layout qualifiers");
}

}  // namespace tests
