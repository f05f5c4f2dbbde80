#include <fmt/format.h>

#include "core/layout/buffer_layout.hpp"
#include "core/layout/layout_numbers.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_ssbo_repacked(const ShaderFacts& shader, Findings& findings) {
  const bool lowers = shader.translator == Translator::slang;
  // Turned on by name, it says what would happen on D3D.
  if (!lowers && !shader.policy.rules.contains(ssbo_repacked().name)) return;
  const Target d3d = target_taking(TargetCode::dxil);
  for (const Resource& resource : shader.resources) {
    if (!resource.lowering || resource.lowering->kind == LoweringKind::unresolved) continue;
    const BufferLayout& written = resource.lowering->as_written;
    LayoutOptions for_d3d = written.options;
    for_d3d.packing = traits_of(d3d).packings->storage;
    const BufferLayout lowered = lowers ? *resource.layout : lay_out_buffer({written.root->type, for_d3d});
    const std::vector<LayoutDifference> moved = differences(written, lowered);
    if (moved.empty()) continue;
    const std::string there = fmt::format("on {}", name_of(lowers ? shader.target : d3d));
    std::string message = fmt::format("Slang repacks '{}' as it lowers it: {}", written.name,
                                      moved.front().describe("under " + written.packing, there));
    if (moved.size() > 1 && moved.back().here.kind == LayoutNumber::Kind::array_stride)
      message += ", and " + moved.back().describe("under " + written.packing, there);
    findings.add(written.root->type->name_range, message + ". Pad it by hand until it has no holes");
  }
}

}  // namespace

Rule ssbo_repacked() {
  return {
      .name = "ssbo-repacked",
      .severity = Severity::warning,
      .what =
          "Finds a GLSL storage block whose bytes move when Slang lowers it for the d3d12, metal or webgpu "
          "target. It is off unless Slang is the translator for one of them.",
      .why =
          "A structured buffer has its own packing, and Slang says nothing, so the same data is read at other "
          "offsets.",
      .instead = "Pad the structs by hand until std430 has no holes, and use vec4 for arrays of vec3.",
      .check = check_ssbo_repacked,
  };
}

}  // namespace core::rules
