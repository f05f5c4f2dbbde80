// Writes core/languages/glsl/availability.inc from glslang's symbol table for each stage and version, and
// checks that the file is current.
#include <map>
#include <set>

#include "core/base/text.hpp"
#include "core/languages/glsl/availability.hpp"
#include "tests/languages/glslang_listing.hpp"
#include "tests/support/system.hpp"

namespace tests::glsl_builtins {
namespace {

struct Sightings {
  std::uint32_t stages = 0;
  std::uint32_t versions = 0;
  bool is_in_vulkan = false;
  bool is_in_opengl = false;
  std::set<std::string> extensions;
};

/// In the order of core::Stage.
constexpr std::array stages_of_glslang{
    EShLangVertex,  EShLangTessControl, EShLangTessEvaluation, EShLangGeometry, EShLangFragment,
    EShLangCompute, EShLangTask,        EShLangMesh,           EShLangRayGen,   EShLangIntersect,
    EShLangAnyHit,  EShLangClosestHit,  EShLangMiss,           EShLangCallable};

bool has_stage(const core::GlslVersion& version, EShLanguage stage) {
  if (stage == EShLangVertex || stage == EShLangFragment) return true;
  if (stage == EShLangCompute) return version.number >= (version.es ? 310U : 420U);
  return stage < EShLangCompute && version.number >= (version.es ? 310U : 150U);
}

/// The table has no names for the members of a block that has none, so a shader tries each.
std::vector<std::string_view> members_of_nameless_blocks(const Environment& environment) {
  std::vector<std::string_view> names = core::split(
      "gl_Position gl_PointSize gl_ClipDistance gl_CullDistance gl_ClipVertex gl_FrontColor gl_BackColor "
      "gl_FrontSecondaryColor gl_BackSecondaryColor gl_TexCoord gl_FogFragCoord gl_Color gl_SecondaryColor",
      ' ');
  const Parsed parsed = parse_with_glslang(
      environment, fmt::format("void f() {{ {}; }}", core::join(names, "; ")), EShMsgCascadingErrors);
  std::erase_if(names, [&parsed](std::string_view name) {
    return parsed.errors.contains(fmt::format("'{}' : undeclared", name));
  });
  return names;
}

void add_sightings(std::map<std::string, Sightings, std::less<>>& all, std::size_t stage,
                   std::size_t version_bit, bool is_vulkan) {
  const core::GlslVersion& version = core::glsl_versions.at(version_bit);
  const Environment environment{
      stages_of_glslang.at(stage),
      fmt::format("{}{}{}", version.number, version.es && version.number > 100 ? " es" : "",
                  version.compatibility ? " compatibility" : ""),
      is_vulkan};
  const auto add = [&](std::string_view name, std::string_view extensions) {
    Sightings& seen = all[std::string{name}];
    seen.stages |= 1U << stage;
    (is_vulkan ? seen.is_in_vulkan : seen.is_in_opengl) = true;
    if (extensions.empty()) seen.versions |= 1U << version_bit;
    for (const std::string_view each : core::split(extensions, ',')) {
      if (!each.empty()) seen.extensions.emplace(each);
    }
  };
  const std::string log = log_of(environment, "", EShMsgBuiltinSymbolTable);
  for (const std::string_view line : core::split(log, '\n')) {
    if (line.contains(": "))
      add(before(line, ":"), line.ends_with(",>") ? before(line.substr(line.rfind('<') + 1), ">") : "");
  }
  for (const std::string_view name : members_of_nameless_blocks(environment)) add(name, "");
}

std::string availability_table() {
  glslang::InitializeProcess();
  std::map<std::string, Sightings, std::less<>> all;
  for (std::size_t bit = 0; bit < core::glsl_versions.size(); ++bit) {
    const core::GlslVersion& version = core::glsl_versions.at(bit);
    const bool is_newest = version == core::GlslVersion{460};
    for (std::size_t stage = 0; stage < stages_of_glslang.size(); ++stage) {
      const bool is_there = has_stage(version, stages_of_glslang.at(stage));
      if (is_there) add_sightings(all, stage, bit, false);
      if (is_newest || (is_there && version == core::GlslVersion{320, true}))
        add_sightings(all, stage, bit, true);
    }
  }
  glslang::FinalizeProcess();

  std::string text =
      "// Generated from glslang's symbol tables by tests/languages/availability_glsl_test.cpp. Do not edit.\n";
  for (auto& [name, seen] : all) {
    // Only the newest versions were asked for Vulkan.
    if (!seen.is_in_opengl && seen.versions != 0) seen.versions = (1U << core::glsl_versions.size()) - 1;
    const std::string_view only = seen.is_in_vulkan ? "vulkan" : "opengl";
    text +=
        fmt::format("{{\"{}\", {:#x}, {:#x}, {}, \"{}\"}},\n", name, seen.stages, seen.versions,
                    seen.is_in_vulkan && seen.is_in_opengl ? "both" : only, core::join(seen.extensions, " "));
  }
  return text;
}

TEST_CASE("GLSL's built-ins are in the stages, versions and extensions that glslang lists them for") {
  skip_on_windows("the tables are of the newer glslang");
  check_is_current("availability.inc", availability_table());
}

}  // namespace
}  // namespace tests::glsl_builtins
