#include <fmt/format.h>

#include "core/fixes/binding_fixes.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

/// A lone array becomes the buffer itself, so Slang can lower nothing but an element of it.
void check_uses(const ShaderFacts& shader, Severity severity, Findings& findings) {
  for (const EntryUse& use : shader.uses) {
    if (!use.accesses) continue;
    for (const TracedAccess& traced : *use.accesses) {
      if (!traced.resource || !(traced.access.is_array_length || traced.access.is_whole_array)) continue;
      const Resource& resource = shader.resources[*traced.resource];
      if (!resource.lowering || resource.lowering->kind != LoweringKind::array) continue;
      findings.add(
          traced.line ? traced.line : resource.name_range,
          fmt::format(
              "Slang cannot lower {} '{}' for D3D, Metal or WebGPU, where it can only be indexed. {}",
              traced.access.is_array_length ? "the length of" : "this use of the whole of",
              resource.layout->root->type->fields.back().name,
              traced.access.is_array_length ? "Pass the length in a uniform" : "Pass its elements instead"),
          severity);
    }
  }
}

std::optional<Fix> fix_ssbo_unresolved(const FixContext& context, const Finding& finding) {
  for (const Resource& resource : context.first().resources) {
    if (resource.lowering && resource.layout->root->type->name_range == finding.range)
      return split_header_from_array(context, resource);
  }
  return std::nullopt;
}

void check_ssbo_unresolved(const ShaderFacts& shader, Findings& findings) {
  const bool needs_lowering = shader.translator == Translator::slang;
  check_uses(shader, needs_lowering ? Severity::error : Severity::info, findings);
  for (const Resource& resource : shader.resources) {
    if (!resource.lowering || resource.lowering->kind != LoweringKind::unresolved) continue;
    const Type& block = *resource.layout->root->type;
    findings.add(
        block.name_range,
        fmt::format("Slang cannot lower '{}' for D3D, Metal or WebGPU, because other members come before its "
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
          "Finds GLSL storage blocks that have other members before an unsized array, and uses of a lone "
          "unsized array other than indexing. It is an error on a target whose translator is Slang.",
      .why =
          "Slang turns a storage block into a structured buffer, which holds one array or one fixed struct, "
          "not both. The limit is Slang's: the block is valid on Vulkan and OpenGL.",
      .instead =
          "Split the block in two, as the quick fix does, use a byte-address buffer, or lower it to a pointer, "
          "which takes any shape.",
      .check = check_ssbo_unresolved,
      .fix = fix_ssbo_unresolved,
  };
}

}  // namespace core::rules
