// The user's DXC. A stand-in replays output in the forms that DXC 1.9 prints, and a real one is run if it is on
// PATH.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <thread>

#include "core/base/text.hpp"
#include "core/compilers/dxc_output.hpp"
#include "core/project/programs.hpp"
#include "core/spirv/assembly.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
namespace fs = std::filesystem;

/// It notes its arguments and the files that it was given, and replays the files beside it.
class StandIn {
 public:
  explicit StandIn(std::string_view ending = "exit 0") {
    folder_.write("dxc", std::format(R"sh(#!/bin/sh
here=$(dirname "$0")
{{ printf '[%s]' "$@"; echo; }} >>"$here/arguments"
cat ./*.hlsl >"$here/sources"
pwd >"$here/folder"
cat "$here/errors" >&2
case " $* " in *" -spirv "*) cp "$here/module" module.spv ;; *) cat "$here/listing" ;; esac
{}
)sh",
                                     ending));
    fs::permissions(path(), fs::perms::owner_all);
    for (const char* name : {"errors", "listing", "module"}) folder_.write(name, "");
  }

  [[nodiscard]] std::string path() const { return folder_.path("dxc"); }
  [[nodiscard]] std::string noted(std::string_view name) const { return read_file(folder_.path(name)); }
  void replay(std::string_view name, std::string_view text) const { folder_.write(name, text); }

 private:
  ScratchFolder folder_;
};

class PathWith {
 public:
  explicit PathWith(const std::string& folder) { setenv("PATH", (folder + ":" + before_).c_str(), 1); }
  ~PathWith() { setenv("PATH", before_.c_str(), 1); }
  PathWith(const PathWith&) = delete;
  PathWith& operator=(const PathWith&) = delete;

 private:
  std::string before_ = std::getenv("PATH");
};

/// Slang cannot check a template, and the names alone would keep `unread`, at t0.
constexpr auto shader = R"hlsl(#include "Lib\Twice.hlsli"
Texture2D<float4> unread;
Texture2D<float4> photo;
float4 main() : SV_Target {
  if (false) return unread.Load(0);
  return twice(photo.Load(0));
}
)hlsl";
constexpr auto header = "template <typename T> T twice(T x) { return x + x; }\n";
constexpr auto header_with_typo =
    "template <typename T> T twice(T x) { return x + x; }\nfloat half_of(float x) { return y / 2; }\n";

constexpr auto typo_errors = R"(In file included from main.hlsl:1:
In file included from ./0.hlsl:1:
./1.hlsl:2:33: error: use of undeclared identifier 'y'
float half_of(float x) { return y / 2; } // a.hlsl:1:1: error: only quoted
                                ^
./0.hlsl:5:21: warning: implicit truncation of vector type [-Wconversion]
  if (false) return unread.Load(0);
                    ^
./0.hlsl:2:19: note: declared here
)";

constexpr auto table_heading = R"(;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
)";
constexpr auto photo_row =
    "; photo                             texture     f32          2d      T0             t0     1\n;\n";

std::string module_that_reads_photo() {
  const core::Assembly module = core::spirv::assemble(R"(
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %photo
OpExecutionMode %main OriginUpperLeft
%file = OpString "./0.hlsl"
OpName %photo "photo"
OpName %main "main"
OpName %body "src.main"
OpDecorate %photo DescriptorSet 0
OpDecorate %photo Binding 1
%void = OpTypeVoid
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
%v2int = OpTypeVector %int 2
%v4float = OpTypeVector %float 4
%origin = OpConstantNull %v2int
%image = OpTypeImage %float 2D 2 0 0 1 Unknown
%pointer = OpTypePointer UniformConstant %image
%photo = OpVariable %pointer UniformConstant
%function = OpTypeFunction %void
%main = OpFunction %void None %function
%start = OpLabel
%call = OpFunctionCall %void %body
OpReturn
OpFunctionEnd
%body = OpFunction %void None %function
%entry = OpLabel
OpLine %file 6 16
%handle = OpLoad %image %photo
%texel = OpImageFetch %v4float %handle %origin
OpReturn
OpFunctionEnd)");
  REQUIRE_FALSE(module.error);
  return {reinterpret_cast<const char*>(module.words.data()), module.words.size() * 4};
}

void check_typo(const Project& project, const std::string& dxc) {
  const Json findings = project.lint({"--dxc", dxc, "a.hlsl"});
  const auto error =
      std::ranges::find(findings, "compile-error", [](const Json& each) { return each.at("rule"); });
  REQUIRE(error != findings.end());
  CHECK(error->at("file") == "lib/twice.hlsli");
  CHECK(error->at("line") == 2);
  CHECK(error->at("column") == 33);
  CHECK_THAT(error->value("message", ""), ContainsSubstring("undeclared identifier 'y'"));
}

void check_use(const Project& project, const std::string& dxc) {
  const Json units = project.inspect({"--dxc", dxc, "--target", "d3d12", "--target", "vulkan", "a.hlsl"});
  for (const Json& unit : units) {
    CHECK(unit.at("/resources/0/used"_json_pointer) == false);
    CHECK(unit.at("/resources/1/index"_json_pointer) == (unit.at("target") == "d3d12" ? 0 : 1));
    const Json& entry = unit.at("/entry_points/0"_json_pointer);
    CHECK(entry.at("compiled") == true);
    REQUIRE(entry.at("accesses").size() == 1);
    const Json& access = entry.at("accesses").at(0);
    CHECK(std::format("{} {} {} {}", access.value("function", ""), access.value("resource", ""),
                      access.value("file", ""), access.value("line", 0)) == "main photo a.hlsl 6");
  }
}

}  // namespace

TEST_CASE("DXC's diagnostics replace Slang's, in the user's own files", "[dxc]") {
  const Project project{{"a.hlsl", shader}, {"lib/twice.hlsli", header_with_typo}};
  CHECK(project.findings({"a.hlsl"}) == Strings{"checks-limited lib/twice.hlsli:1"});
  const StandIn dxc{"exit 5"};
  dxc.replay("errors", typo_errors);
  check_typo(project, dxc.path());
  CHECK(project.findings({"--dxc", dxc.path(), "a.hlsl"}) ==
        Strings{"compile-warning a.hlsl:5", "compile-error lib/twice.hlsli:2"});
  CHECK_THAT(dxc.noted("sources"),
             ContainsSubstring("#include \"1.hlsl\"\nTexture2D") && ContainsSubstring(header_with_typo));
  CHECK_FALSE(fs::exists(core::trim(dxc.noted("folder"))));

  dxc.replay("errors",
             "error: validation errors\nerror: Total Thread Group Shared Memory storage is 49168, exceeded "
             "32768.\nValidation failed.\n");
  CHECK(project.findings({"--no-cache", "--dxc", dxc.path(), "a.hlsl"}) == Strings{"compile-error a.hlsl:4"});
}

TEST_CASE("DXC's output gives use, automatic slots and accesses", "[dxc]") {
  const Project project{{"a.hlsl", shader}, {"lib/twice.hlsli", header}};
  CHECK(project.inspect({"a.hlsl"}).at("/0/resources/1/index"_json_pointer) == 1);
  const StandIn dxc;
  dxc.replay("listing", std::string{table_heading} + photo_row);
  dxc.replay("module", module_that_reads_photo());
  check_use(project, dxc.path());
}

TEST_CASE("a real DXC gives what the stand-in replays", "[dxc]") {
  const core::Result<std::string> dxc = core::find_program("dxc");
  if (!dxc) SKIP("there is no dxc on PATH");
  check_typo({{"a.hlsl", shader}, {"lib/twice.hlsli", header_with_typo}}, *dxc);
  check_use({{"a.hlsl", shader}, {"lib/twice.hlsli", header}}, *dxc);
}

TEST_CASE("registers in a listing whose columns run together", "[dxc]") {
  std::istringstream listing{
      std::string{table_heading} +
      R"(; Pick                              cbuffer      NA          NA     CB0            cb3     1
; a_name_that_is_longer_than_its_column   texture     f32          2d      T1            t12     3
; library                           texture     f32          2d      T3      t4,space2unbounded
; plain                             texture     f32          2d      T4             t5unbounded
; many                                  UAVunorm_f32          2d      U0      u6,space1100000
; more                                  UAV     f32          2d      U1             u7100000
;
; ViewId state:
)"};
  Strings found;
  const auto bindings = core::dxc_bindings(listing);
  for (const core::CompiledResource& each : bindings.value())
    found.push_back(each.name + (each.slot.index ? std::format(" {}", *each.slot.index) : " ?"));
  CHECK(found == Strings{"Pick 3", "a_name_that_is_longer_than_its_column 12", "library 4", "plain 5", "many 6",
                         "more ?"});
}

TEST_CASE("DXC gets the project's flags as a list, which no shell reads", "[dxc]") {
  const Project project{{"a.hlsl", shader}, {"lib/twice.hlsli", header}, {"shadelens.json", R"json({
    "targets": ["d3d12", "vulkan"], "defines": {"NOTE": "$(exit 3); 'a b'"}, "rootSignatureMacro": "ENGINE",
    "dxcFlags": ["-Wno-conversion"],
    "conventions": {"matrices": "row-major", "shaderModel": "6.7", "16BitTypes": true, "vulkanLayout": "dx",
                    "registerShifts": {"t": 1000}}})json"}};
  const StandIn dxc;
  CHECK(project.findings({"--dxc", dxc.path(), "a.hlsl"}).empty());
  const std::string common = std::format(
      "[-T][ps_6_7][-E][main][-HV][2021][-Zpr][-enable-16bit-types][-D][NOTE=$(exit 3); 'a b'][-I][{}]",
      project.folder().path());
  CHECK(dxc.noted("arguments") == std::format("{0}[-rootsig-define][ENGINE][-Wno-conversion][main.hlsl]\n"
                                              "{0}[-spirv][-fspv-target-env=vulkan1.3][-Fo][module.spv][-fvk-"
                                              "use-dx-layout][-fvk-t-shift][1000][all]"
                                              "[-Wno-conversion][main.hlsl]\n",
                                              common));
}

TEST_CASE("a project can ask for the DXC on PATH, and cannot name a program or a file to write", "[dxc]") {
  const StandIn dxc;
  const Project project{{"a.hlsl", shader}, {"lib/twice.hlsli", header}};
  project.folder().write("shadelens.json", Json{{"dxc", dxc.path()}, {"dxcFlags", "-Foout.bin"}}.dump(0));
  CHECK(project.findings({"a.hlsl"}) == Strings{"checks-limited lib/twice.hlsli:1",
                                                "invalid-setting shadelens.json:2",
                                                "invalid-setting shadelens.json:3"});
  CHECK(dxc.noted("arguments").empty());

  project.folder().write("shadelens.json", R"({"dxc": true})");
  if (!core::find_program("dxc")) {
    fs::copy(dxc.path(), project.folder().path("dxc"));
    const PathWith relative{"."};
    CHECK_THAT(project.lint({"a.hlsl"}).at(0).value("message", ""),
               ContainsSubstring("there is no dxc on PATH"));
  }
  const PathWith path{fs::path{dxc.path()}.parent_path()};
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
  const Project project{{"a.hlsl", shader}, {"lib/twice.hlsli", header}};
  const StandIn dxc{ending};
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
  const StandIn dxc{"exit 5"};
  dxc.replay("errors", "./0.hlsl:3:2: error: root signature error - Unexpected token 'spcae'\n");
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
