// Unoptimised SPIR-V that says which source line each instruction came from.
#pragma once

#include "tests/support/spirv_modules.hpp"

namespace tests {

enum class LineStyle : std::uint8_t { op_line, debug_line };

/// The file is called "a.glsl". The version and some extensions come first, and `source` starts at line 1.
inline Words glsl_with_lines(EShLanguage stage, const std::string& source,
                             LineStyle style = LineStyle::op_line) {
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
  std::string whole = "#version 460\n";
  for (const char* extension :
       {"EXT_nonuniform_qualifier", "KHR_shader_subgroup_ballot", "EXT_buffer_reference", "EXT_ray_query",
        "EXT_samplerless_texture_functions", "KHR_cooperative_matrix", "KHR_memory_scope_semantics"})
    whole += fmt::format("#extension GL_{} : require\n", extension);
  whole += "#line 1\n" + source;
  const char* text = whole.c_str();
  const char* name = "a.glsl";
  glslang::TShader shader{stage};
  shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
  shader.setSourceFile(name);
  shader.addSourceText(text, whole.size());
  const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgDebugInfo);
  if (!shader.parse(GetDefaultResources(), 460, false, messages)) FAIL(source << shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(messages)) FAIL(source << program.getInfoLog());
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  options.emitNonSemanticShaderDebugInfo = options.emitNonSemanticShaderDebugSource =
      style == LineStyle::debug_line;
  Words module;
  glslang::GlslangToSpv(*program.getIntermediate(stage), module, &options);
  return module;
}

/// The file is called "a.slang". `source` marks its entry points with `[shader("...")]`.
inline Words slang_with_lines(const std::string& source) {
  return spirv_of_slang(source, SLANG_DEBUG_INFO_LEVEL_MINIMAL);
}

}  // namespace tests
