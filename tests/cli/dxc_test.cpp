// The user's DXC. A real one runs, but for the failures that it cannot be made to have.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include "core/backends/dxc/dxc_output.hpp"
#include "core/base/text.hpp"
#include "server/platform/environment.hpp"
#include "server/platform/process.hpp"
#include "tests/dxc/real_dxc.hpp"
#include "tests/support/executable.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/project.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
namespace fs = std::filesystem;

/// A script named `dxc`. It notes its arguments, its folder and the files that it was given, then runs
/// `ending`. The files of all runs are kept, since a server may begin another run while a test reads them.
class DxcScript {
 public:
  explicit DxcScript(std::string_view ending) {
    needs_program("sh");
    folder_.write("dxc", fmt::format(R"sh(#!/bin/sh
here=$(dirname "$0")
{{ printf '[%s]' "$@"; echo; }} >>"$here/arguments"
cat ./*.hlsl >>"$here/sources"
pwd >"$here/folder"
{}
)sh",
                                     ending));
    fs::permissions(path(), fs::perms::owner_all);
  }

  [[nodiscard]] std::string path() const { return folder_.path("dxc"); }
  [[nodiscard]] std::string noted(std::string_view name) const { return read_file(folder_.path(name)); }

 private:
  ScratchFolder folder_;
};

DxcScript watched_dxc() { return DxcScript{fmt::format(R"(exec {} "$@")", for_shell(real_dxc()))}; }

/// Slang cannot check a template, and the names alone would keep `unread`, at t0.
constexpr auto templated_shader = R"hlsl(#include "Lib\Twice.hlsli"
Texture2D<float4> unread;
Texture2D<float4> photo;
float4 main() : SV_Target {
  if (false) return unread.Load(0);
  return twice(photo.Load(0));
}
)hlsl";
constexpr auto template_header = "template <typename T> T twice(T x) { return x + x; }\n";

}  // namespace

TEST_CASE("DXC's diagnostics replace our checker's, in the user's own files", "[dxc]") {
  const WithoutDxc without_dxc;
  // DXC quotes the line of an error, and what is in that comment is no error of its own.
  const std::string header = std::string{template_header} +
                             "float half_of(float x) { return y / 2; } // a.hlsl:1:1: error: only quoted\n";
  const std::string shader = std::string{templated_shader} + "float2 narrowed(float4 v) { return v; }\n";
  const Project project{{"a.hlsl", shader}, {"lib/twice.hlsli", header}};
  CHECK(project.findings({"a.hlsl"}) == Strings{"compile-error lib/twice.hlsli:2"});

  const DxcScript dxc = watched_dxc();
  CHECK(project.findings({"--dxc", dxc.path(), "a.hlsl"}) ==
        Strings{"compile-warning a.hlsl:8", "compile-error lib/twice.hlsli:2"});
  const Json error = project.lint({"--dxc", dxc.path(), "a.hlsl"}).at(1);
  CHECK(error.at("column") == 33);
  CHECK_THAT(error.value("message", ""), ContainsSubstring("undeclared identifier 'y'"));
  CHECK_THAT(dxc.noted("sources"),
             ContainsSubstring("#include \"1.hlsl\"\nTexture2D") && ContainsSubstring(header));
  CHECK_FALSE(fs::exists(core::trim(dxc.noted("folder"))));
}

TEST_CASE("a C preprocessor's line marker changes __LINE__, but moves no error", "[dxc]") {
  const Project project{{"a.hlsl",
                         "# 40 \"other.h\" 1\ncbuffer B { float4 a[__LINE__]; float b; }\n"
                         "_Static_assert(__LINE__ == 41, \"\");\nfloat4 main() : SV_Target { return typo; }"}};
  CHECK(project.findings({"--dxc", real_dxc(), "a.hlsl"}) == Strings{"compile-error a.hlsl:4"});
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 640"});
}

TEST_CASE("an error of DXC's validator that has no place is on the entry point", "[dxc]") {
  const Project project{{"a.hlsl", R"hlsl(struct Big { float4 rows[129]; };
    StructuredBuffer<Big> items;
    float4 main() : SV_Target { return items[0].rows[0]; })hlsl"}};
  const std::string dxc = real_dxc();
  CHECK(project.findings({"--dxc", dxc, "a.hlsl"}) == Strings{"compile-error a.hlsl:3"});
  CHECK_THAT(project.message({"--dxc", dxc, "a.hlsl"}), ContainsSubstring("larger than 2048 bytes"));
}

TEST_CASE("DXC's output gives use, automatic slots and accesses", "[dxc]") {
  const WithoutDxc without_dxc;
  const Project project{{"a.hlsl", templated_shader}, {"lib/twice.hlsli", template_header}};
  CHECK(project.inspect({"a.hlsl"}).at("/0/resources/1/index"_json_pointer).is_null());
  const Json units =
      project.inspect({"--dxc", real_dxc(), "--target", "d3d12", "--target", "vulkan", "a.hlsl"});
  REQUIRE(units.size() == 2);
  for (const Json& unit : units) {
    CHECK(unit.at("/resources/0/used"_json_pointer) == false);
    CHECK(unit.at("/resources/1/index"_json_pointer) == (unit.at("target") == "d3d12" ? 0 : 1));
    const Json& entry = unit.at("/entry_points/0"_json_pointer);
    CHECK(entry.at("compiled") == true);
    REQUIRE(entry.at("accesses").size() == 1);
    const Json& access = entry.at("accesses").at(0);
    CHECK(fmt::format("{} {} {} {}", access.value("function", ""), access.value("resource", ""),
                      access.value("file", ""), access.value("line", 0)) == "main photo a.hlsl 6");
  }
}

TEST_CASE("registers in a listing whose columns run together", "[dxc]") {
  const ScratchFolder folder;
  folder.write("a.hlsl", R"hlsl(
    cbuffer Pick : register(b3) { uint at; }
    Texture2D a_name_that_is_longer_than_its_column[3] : register(t12);
    Texture2D library[] : register(t4, space2);
    Texture2D plain[] : register(t50);
    RWTexture2D<unorm float> many[100000] : register(u6, space1);
    RWTexture2D<float> more[100000] : register(u7);
    float4 main() : SV_Target {
      return a_name_that_is_longer_than_its_column[at].Load(0) + library[at].Load(0) + plain[at].Load(0) +
             many[at].Load(0) + more[at].Load(0);
    })hlsl");
  const std::string dxc = real_dxc();
  REQUIRE(server::platform::run_to_end(core::Path::verbatim(dxc), {"-T", "ps_6_6", "a.hlsl"},
                                       core::Path::verbatim(folder.path()), "out", "errors") == 0);
  std::ifstream listing{folder.path("out")};
  Strings found;
  const auto bindings = core::dxc_bindings(listing);
  for (const core::CompiledResource& each : bindings.value())
    found.push_back(each.name + (each.slot.index ? fmt::format(" {}", *each.slot.index) : " ?"));
  CHECK(found == Strings{"Pick 3", "a_name_that_is_longer_than_its_column 12", "library 4", "plain 50",
                         "many 6", "more ?"});
}

TEST_CASE("DXC gets the project's flags as a list, which no shell reads", "[dxc]") {
  const Project project{
      {"a.hlsl", templated_shader}, {"lib/twice.hlsli", template_header}, {"shadelens.json", R"json({
    "targets": ["d3d12", "vulkan"], "defines": {"NOTE": "$(exit 3); 'a b'"}, "rootSignatureMacro": "ENGINE",
    "dxcFlags": ["-Wno-conversion"],
    "conventions": {"matrices": "row-major", "shaderModel": "6.7", "16BitTypes": true, "vulkanLayout": "dx",
                    "registerShifts": {"t": 1000}}})json"}};
  const DxcScript dxc = watched_dxc();
  CHECK(project.findings({"--dxc", dxc.path(), "a.hlsl"}).empty());
  const std::string common = fmt::format(
      "[-T][ps_6_7][-E][main][-HV][2021][-Zpr][-enable-16bit-types][-D][NOTE=$(exit 3); 'a b'][-I][{}]",
      project.folder().path());
  const std::string dxil = common + "[-rootsig-define][ENGINE][-Wno-conversion][main.hlsl]\n";
  const std::string spirv = common +
                            "[-spirv][-fspv-target-env=vulkan1.3][-Fo][module.spv][-fvk-use-dx-layout]"
                            "[-fvk-t-shift][1000][all][-Wno-conversion]";
  const std::string traced = spirv + "[-fcgl][-fspv-debug=line][main.hlsl]\n";
  CHECK(dxc.noted("arguments") == dxil + traced + spirv + "[main.hlsl]\n" + traced);
}

TEST_CASE(
    "the DXC on PATH is used unless a project says no, and a project cannot name a program or a file to write",
    "[dxc]") {
  const DxcScript dxc = watched_dxc();
  const Project project{{"a.hlsl", templated_shader}, {"lib/twice.hlsli", template_header}};
  project.folder().write("shadelens.json", Json{{"dxc", dxc.path()}, {"dxcFlags", "-Foout.bin"}}.dump(0));
  CHECK(project.findings({"a.hlsl"}) ==
        Strings{"invalid-setting shadelens.json:2", "invalid-setting shadelens.json:3"});
  CHECK(dxc.noted("arguments").empty());

  const std::string path_before = server::platform::variable("PATH").value();
  project.folder().write("shadelens.json", R"({"dxc": true})");
  if (!server::platform::find_program("dxc")) {
    fs::copy(dxc.path(), project.folder().path("dxc"));
    const ScopedVariable relative{"PATH", ".:" + path_before};
    CHECK_THAT(project.lint({"a.hlsl"}).at(0).value("message", ""),
               ContainsSubstring("there is no dxc on PATH"));
  }
  const ScopedVariable path{"PATH", fs::path{dxc.path()}.parent_path().string() + ":" + path_before};
  project.folder().write("shadelens.json", R"({"dxc": false})");
  CHECK(project.findings({"a.hlsl"}).empty());
  CHECK(dxc.noted("arguments").empty());
  project.folder().write("shadelens.json", "{}");
  CHECK(project.findings({"a.hlsl"}).empty());
  CHECK_FALSE(dxc.noted("arguments").empty());

  const Outcome missing = project.run({"lint", "--dxc", "tools/dxc"});
  CHECK(missing.status == 2);
  CHECK_THAT(missing.error, ContainsSubstring("tools/dxc is not an executable file"));
}

TEST_CASE("a DXC that fails costs one finding, and does not outlive its time", "[dxc]") {
  const auto [ending, message] = GENERATE(table<std::string, std::string>({
      {"echo 'dxc failed : Unknown argument' >&2; exit 1", "exit status 1: dxc failed : Unknown argument"},
      {"kill -SEGV $$", "signal 11"},
      {"ulimit -d >&2; exit 1", "exit status 1: 2097152"},
      {R"(echo $$ >"$here/process"; exec sleep 600)", "DXC was stopped at the time limit"},
  }));
  const Project project{{"a.hlsl", templated_shader}, {"lib/twice.hlsli", template_header}};
  const DxcScript dxc{ending};
  const std::string seconds = ending.contains("sleep") ? "2" : "60";
  CHECK_THAT(project.message({"--dxc", dxc.path(), "--timeout", seconds, "a.hlsl"}),
             ContainsSubstring(message));
  if (const auto process = core::parse_decimal(core::trim(dxc.noted("process")))) {
    while (is_running(static_cast<int>(*process))) std::this_thread::yield();
    fs::remove_all(core::trim(dxc.noted("folder")));
  }
}

TEST_CASE("the editor's DXC sees unsaved text, and a root signature's error stays in place after edits",
          "[dxc]") {
  const DxcScript dxc = watched_dxc();
  LspClient client;
  client.folder().write("lib.hlsli", "// as saved\n");
  client.initialize(Json::object(), {{"dxc", dxc.path()}});
  client.open("lib.hlsli", "// not saved\n");
  client.open("a.hlsl",
              "#include \"lib.hlsli\"\n#define LAYOUT \"CBV(b0, spcae = 1)\"\n"
              "[RootSignature(LAYOUT)] float4 main() : SV_Target {\nreturn 0; }");
  for (const char* digit : {"1", "2"}) {
    client.edit("a.hlsl", 3, 7, 1, digit);
    client.wait_until_checked("a.hlsl");
  }
  Json last;
  for (const Json& message : client.take_all("textDocument/publishDiagnostics")) {
    if (message.at("/params/uri"_json_pointer) == client.uri("a.hlsl"))
      last = message.at("/params/diagnostics"_json_pointer);
  }
  REQUIRE(last.size() == 1);
  CHECK(last.at("/0/range/start"_json_pointer) == Json{{"line", 1}, {"character", 24}});
  CHECK_THAT(dxc.noted("sources"), ContainsSubstring("// not saved") && ContainsSubstring("return 2;"));
}

}  // namespace tests
