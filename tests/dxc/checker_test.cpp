// Our checker of HLSL, held against a real DXC.
#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <map>

#include "core/backends/in_process.hpp"
#include "core/base/text.hpp"
#include "tests/dxc/comparison.hpp"
#include "tests/dxc/mutants.hpp"
#include "tests/dxc/real_dxc.hpp"
#include "tests/dxc/verdicts.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {
namespace {

constexpr std::string_view snippet_frame = R"hlsl(
struct Light {{ float3 dir; float power; float get() {{ return power; }} static float zero() {{ return 0; }} }};
struct Twin {{ float3 dir; float power; }};
struct Sun : Light {{ float heat; }};
enum Mode {{ off, on }};
enum class Kind {{ a, b }};
cbuffer Frame {{ float4x4 m; float time; Light key; }};
Texture2D tex; RWTexture2D<float4> image; SamplerState smp; SamplerComparisonState cmp;
StructuredBuffer<Light> lights; RWStructuredBuffer<uint> counts; ConstantBuffer<Light> cb;
ByteAddressBuffer bytes; RWByteAddressBuffer rwbytes;
float twice(float x) {{ return 2 * x; }}
void split(float x, out float part) {{ part = x; }}
void nothing() {{}}
float sum(float v[2]) {{ return v[0]; }}
float lum(Light l) {{ return l.power; }}
{}
float4 main(float4 v : A, float3 n : B, float2 uv : C, float f : D, int i : E) : SV_Target {{
  Light l = key; float a[2] = {{f, f}}; float3x3 r = (float3x3)m; uint u = i; bool b = i > 0;
{}
  return v;
}}
)hlsl";

class Judges {
 public:
  ErrorVerdicts of(const std::string& name, const std::string& text) {
    // Names differ, so that no earlier text is remembered.
    const std::string unique = fmt::format("{}-{}", ++count_, name);
    folder_.write(unique, text);
    const core::Result<ErrorVerdicts> verdicts =
        error_verdicts(dxc_, core::Path::canonical(folder_.path(unique)), {}, workspace_, compiler_);
    if (!verdicts) FAIL(verdicts.error().message);
    return *verdicts;
  }

  /// A snippet is statements, with declarations before an `@`; or a whole shader after its profile and a `!`.
  /// `\n` stands for a new line.
  ErrorVerdicts of_snippet(std::string_view line) {
    static const std::map<std::string_view, std::string> files{{"vs! ", "a.vert.hlsl"},
                                                               {"gs! ", "a.geom.hlsl"},
                                                               {"ps! ", "a.frag.hlsl"},
                                                               {"cs! ", "a.comp.hlsl"},
                                                               {"lib!", "a.hlsl"}};
    const std::string text = boost::replace_all_copy(std::string{line}, "\\n", "\n");
    if (const auto whole = files.find(line.substr(0, 4)); whole != files.end())
      return of(whole->second, text.substr(4));
    const std::size_t mark = text.find('@');
    const bool has_mark = mark != std::string::npos;
    return of("a.frag.hlsl", fmt::format(snippet_frame, has_mark ? text.substr(0, mark) : "",
                                         has_mark ? text.substr(mark + 1) : text));
  }

 private:
  std::string dxc_ = real_dxc();
  ScratchFolder folder_;
  core::Workspace workspace_;
  core::InProcessCompiler compiler_;
  std::size_t count_ = 0;
};

std::string file_of_project(std::string_view name) {
  return read_file(fmt::format("{}/{}", SHADELENS_ROOT, name));
}

}  // namespace

TEST_CASE("each mistake that the checker knows is one to DXC", "[dxc][long]") {
  Judges judges;
  const std::string snippets = file_of_project("tests/dxc/snippets/mistakes.txt");
  for (const std::string_view line : core::split(core::trim(snippets), '\n')) {
    INFO(line);
    const ErrorVerdicts verdicts = judges.of_snippet(line);
    CHECK_FALSE(verdicts.dxcs.empty());
    CHECK_FALSE(verdicts.ours.empty());
  }
}

TEST_CASE("code that only looks like a mistake gets no error, as from DXC", "[dxc][long]") {
  Judges judges;
  const std::string snippets = file_of_project("tests/dxc/snippets/valid.txt");
  for (const std::string_view line : core::split(core::trim(snippets), '\n')) {
    INFO(line);
    const ErrorVerdicts verdicts = judges.of_snippet(line);
    INFO(verdicts.dxcs << verdicts.ours);
    CHECK(verdicts.dxcs.empty());
    CHECK(verdicts.ours.empty());
  }
}

TEST_CASE("no mutant that DXC accepts has an error, and most that it rejects do", "[dxc][random][long]") {
  Judges judges;
  const core::Path path = core::Path::canonical(SHADELENS_ROOT) / "tests/fuzz/seeds/code.hlsl";
  core::Workspace workspace;
  const core::Unit unit = workspace.read(path, {}).value().front();
  REQUIRE(judges.of("a.hlsl", unit.file->text()).dxcs.empty());
  Dice dice{1};
  std::size_t rejected = 0;
  std::size_t reported = 0;
  for (int count = 0; count < 80; ++count) {
    const Mutant mutant = mutate(unit, dice).value();
    // DXC is not asked about a file with no entry point.
    if (!mutant.text.contains("void main(")) continue;
    INFO(mutant.kind << " on line " << mutant.line << " of\n" << mutant.text);
    const ErrorVerdicts verdicts = judges.of("a.hlsl", mutant.text);
    INFO(verdicts.ours);
    if (verdicts.dxcs.empty()) CHECK(verdicts.ours.empty());
    rejected += verdicts.dxcs.empty() ? 0 : 1;
    reported += verdicts.ours.empty() ? 0 : 1;
  }
  CHECK(rejected > 30);
  CHECK(3 * reported > 2 * rejected);
}

TEST_CASE("use that is evident without compiled code is DXC's", "[dxc]") {
  const auto [code, is_evident] = GENERATE(table<std::string, bool>({
      {"lit[at] = photo[at];", true},
      {"float4 sum = photo[at]; if (0) sum = 0; lit[at] = twice(sum) * gain + 1;", true},
      {"float4 sum = photo[at]; sum = 0; lit[at] = sum;", false},
      {"float4 sum = photo[at]; lit[at] = sum - sum;", false},
      {"float4 sum = photo[at]; lit[at] = sum + (1 - sum);", false},
      {"lit[at] = photo[at] * 0;", false},
      {"lit[at] = first(0, photo[at]);", false},
      {"if (1) return; lit[at] = photo[at];", false},
  }));
  INFO(code);
  const ScratchFolder folder;
  folder.write("a.hlsl", fmt::format(R"hlsl(
    template <typename T> T twice(T x) {{ return x + x; }}
    float4 first(float4 one, float4 other) {{ return one; }}
    cbuffer Frame : register(b0) {{ float gain; }};
    Texture2D photo : register(t0);
    RWTexture2D<float4> lit : register(u0);
    [numthreads(1, 1, 1)] void main(uint2 at : SV_DispatchThreadID) {{ {} }})hlsl",
                                     code));
  const std::string dxc = real_dxc();
  const core::Path path = core::Path::canonical(folder.path("a.hlsl"));
  core::Workspace workspace;
  core::InProcessCompiler compiler;
  const DxcComparison comparison = compare_with_dxc(dxc, path, {}, workspace, compiler);
  CHECK(comparison.units == 1);
  CHECK(comparison.differences.empty());
  const core::ShaderFacts facts =
      workspace.check(path, {.settings = {.wants_dxc = false}}, compiler).value().front();
  CHECK(facts.resources.at(1).used == (is_evident ? std::optional{true} : std::nullopt));
}

}  // namespace tests
