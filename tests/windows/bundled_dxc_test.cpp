// The DXC in the package, against the same library behind a `dxc.exe`.
#include <fmt/ranges.h>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/source/disk.hpp"
#include "tests/dxc/real_dxc.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/project.hpp"
#include "tests/support/scoped_variable.hpp"

namespace tests {
namespace {

/// Only DXC can tell that `unread` is dropped, since Slang takes no template.
constexpr auto with_template = R"hlsl(#include "Lib\Twice.hlsli"
Texture2D<float4> unread;
Texture2D<float4> photo;
float4 main() : SV_Target {
  if (twice(1) == 3) return unread.Load(0);
  return twice(photo.Load(0));
}
)hlsl";
constexpr auto twice = "template <typename T> T twice(T x) { return x + x; }\n";

}  // namespace

TEST_CASE("the bundled DXC gives use and registers with no settings, as a dxc.exe does", "[dxc]") {
  const Project project{{"a.hlsl", with_template}, {"lib/twice.hlsli", twice}};
  CHECK(project.run({"--version"}).out.contains("DXC 1."));
  const std::string target = GENERATE("d3d12", "vulkan");
  const Json bundled = project.inspect({"a.hlsl", "--target", target}).at(0);
  CHECK(bundled.at("/resources/0/used"_json_pointer) == false);
  CHECK(bundled.at("/resources/1/index"_json_pointer) == (target == "d3d12" ? 0 : 1));
  const Json by_program = project.inspect({"a.hlsl", "--target", target, "--dxc", real_dxc()}).at(0);
  for (const char* part : {"resources", "entry_points", "findings"})
    CHECK(bundled.at(part) == by_program.at(part));
}

TEST_CASE("a DXC on PATH is used only when it is asked for, and never a batch file", "[dxc]") {
  const Project project{{"a.hlsl", with_template}, {"lib/twice.hlsli", twice}, {"tools/dxc.bat", "@exit 0"}};
  const auto compiler_with = [&](const char* settings) {
    project.folder().write("shadelens.json", settings);
    return fmt::format("{}", fmt::join(project.assumed("compiler", {"a.hlsl"}), ""));
  };
  const std::string dxc = real_dxc();
  CHECK(compiler_with(R"({"dxc": true})").contains("it comes with shadelens"));
  const ScopedVariable path{
      "PATH", fmt::format(R"({};"{}")", project.folder().path("tools"), core::Path::verbatim(dxc).parent())};
  CHECK(compiler_with("{}").contains("it comes with shadelens"));
  CHECK(compiler_with(R"({"dxc": true})").starts_with(dxc));
  CHECK(compiler_with(R"({"dxc": false})").empty());
  CHECK(project.run({"lint", "--dxc", R"(tools\dxc.bat)"}).status == 2);
}

TEST_CASE("a dxc.exe gets quotes and backslashes as they are", "[dxc]") {
  const Project project{{"a.hlsl", "_Static_assert(false, NOTE);\n[numthreads(1, 1, 1)] void main() {}"}};
  CHECK_THAT(project.message({"--dxc", real_dxc(), "-D", R"(NOTE="a \"b\" & %PATH% \\")", "-D", R"(LAST=\)"}),
             Catch::Matchers::ContainsSubstring("a \\\"b\\\" & %PATH% "));
}

TEST_CASE("the bundled DXC sees unsaved text with no copy on disk", "[dxc]") {
  const ScratchFolder temporary;
  const auto client = [&] {
    const ScopedVariable variable{"TMP", temporary.path()};
    return std::make_unique<LspClient>();
  }();
  client->folder().write("lib.hlsli", "// as saved\n");
  client->initialize();
  client->open("lib.hlsli", "#define NOTE \"not saved\"\n");
  const core::disk::Version untouched = core::disk::version_of(core::Path::verbatim(temporary.path()));
  client->open("a.hlsl",
               "#include \"lib.hlsli\"\n_Static_assert(false, NOTE);\n[numthreads(1, 1, 1)] void main() {}");
  CHECK_THAT(client->diagnostics("a.hlsl").dump(), Catch::Matchers::ContainsSubstring("not saved"));
  CHECK(core::disk::version_of(core::Path::verbatim(temporary.path())) == untouched);
}

TEST_CASE(
    "the bundled DXC's answers are kept under LOCALAPPDATA, unless they rest on a file that we did not read",
    "[dxc]") {
  const Project project{{"a.hlsl", with_template}, {"lib/twice.hlsli", twice}};
  REQUIRE(project.findings({"a.hlsl"}).empty());
  CHECK(core::disk::list(core::Path::verbatim(project.folder().path(".cache/shadelens/lint"))).entries.size() >
        1);
  // No compiler can start in this time.
  CHECK(project.findings({"a.hlsl", "--timeout", "0.001"}).empty());

  // Only DXC defines this macro.
  project.folder().write(
      "b.hlsl", "#ifdef __clang_version__\n#include \"late.h\"\n#endif\n[numthreads(1, 1, 1)] void main() {}");
  project.folder().write("late.h", "");
  REQUIRE(project.findings({"b.hlsl"}).empty());
  project.folder().write("late.h", "#error changed\n");
  CHECK(project.message({"b.hlsl"}).contains("changed"));
}

}  // namespace tests
