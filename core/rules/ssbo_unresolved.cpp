#include <format>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check(const ShaderFacts& shader, Findings& findings) {
  const bool needs_lowering = shader.target != Target::vulkan && shader.target != Target::opengl;
  for (const Resource& resource : shader.resources) {
    if (!resource.lowering || resource.lowering->kind != LoweringKind::unresolved) continue;
    const Type& block = *resource.layout->root->type;
    findings.add(
        block.name_range,
        std::format("Slang cannot lower '{}' for D3D, Metal or WebGPU, because other members come before its "
                    "unsized array '{}'. Split the block, use a byte-address buffer, or lower it to a "
                    "pointer, which takes any shape",
                    block.name, block.fields.back().name),
        needs_lowering ? Severity::error : Severity::info);
  }
}

}  // namespace

Rule ssbo_unresolved() {
  return {
      .name = "ssbo-unresolved",
      .severity = Severity::info,
      .what =
          "Finds GLSL storage blocks that have other members before an unsized array. It is an error on the "
          "d3d12, metal and webgpu targets.",
      .why =
          "Slang turns a storage block into a structured buffer, which holds one array or one fixed struct, "
          "not "
          "both. The limit is Slang's: the block is valid on Vulkan and OpenGL.",
      .instead =
          "Split the block in two, use a byte-address buffer, or lower it to a pointer, which takes any shape.",
      .check = check,
  };
}

}  // namespace core::rules
