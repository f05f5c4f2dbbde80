// The files of release a3ab1de still open whole. In released/written, its `init` wrote the settings and its
// `lint` the baseline. released/every-key has settings that it accepted, with its keys for shaders.
#include <filesystem>

#include "tests/support/project.hpp"

namespace tests {
namespace {

void copy_released(const Project& project, const std::string& name) {
  std::filesystem::copy(SHADELENS_ROOT "/tests/cli/released/" + name, project.folder().path(),
                        std::filesystem::copy_options::recursive);
}

}  // namespace

TEST_CASE("the release's baseline accepts all that it did, and is written again unchanged") {
  const Project project{};
  copy_released(project, "written");
  CHECK(project.run({"lint", "--baseline", "ci/baseline.json"})
            .out.contains("0 errors, 0 warnings, 1 note; 4 more in the baseline"));
  CHECK(project.assumed("includePaths", {"fx/idle.comp"}).size() == 1);

  const std::string before = read_file(project.folder().path("ci/baseline.json"));
  REQUIRE(project.run({"lint", "--write-baseline", "ci/baseline.json"}).status == 0);
  CHECK(read_file(project.folder().path("ci/baseline.json")) == before);
}

TEST_CASE("the release's settings are all still understood") {
  const Project project{};
  copy_released(project, "every-key");
  CHECK(project.findings() == Strings{"image-format-missing a.hlsl:9"});
  // Under the scalar layout, with a half of two bytes.
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 8", "0 8 12", "0 12", "0 12 16"});
  CHECK(project.inspect({"a.hlsl"}).at(0).at("resources").at(0).at("index") == 11);
}

}  // namespace tests
