// SPIR-V from the real compilers and the assembler, and the layouts that it states.
#pragma once

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <slang.h>

#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <spirv-tools/libspirv.hpp>

#include "core/backends/slang/slang_ref.hpp"
#include "core/backends/spirv/reflect.hpp"
#include "core/base/text.hpp"

namespace tests {

using Words = std::vector<std::uint32_t>;

/// Before SPIR-V 1.4 a struct is converted member by member, and from then on by OpCopyLogical.
enum class SpirvVersion : std::uint8_t { v1_0, v1_6 };

/// `source` is a compute shader.
inline Words spirv_of_glsl(const std::string& source, SpirvVersion version = SpirvVersion::v1_6) {
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
  const bool is_old = version == SpirvVersion::v1_0;
  const char* text = source.c_str();
  glslang::TShader shader{EShLangCompute};
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan,
                      is_old ? glslang::EShTargetVulkan_1_0 : glslang::EShTargetVulkan_1_3);
  shader.setEnvTarget(glslang::EShTargetSpv, is_old ? glslang::EShTargetSpv_1_0 : glslang::EShTargetSpv_1_6);
  const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  if (!shader.parse(GetDefaultResources(), 460, false, messages)) FAIL(source << shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(messages)) FAIL(source << program.getInfoLog());
  Words module;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), module);
  return module;
}

/// `source` marks its entry point with `[shader("...")]`.
inline Words spirv_of_slang(const std::string& source,
                            SlangDebugInfoLevel debug = SLANG_DEBUG_INFO_LEVEL_NONE) {
  static const core::SlangRef<slang::IGlobalSession> global = [] {
    core::SlangRef<slang::IGlobalSession> session;
    slang::createGlobalSession(session.out());
    return session;
  }();
  const slang::TargetDesc target{.format = SLANG_SPIRV, .profile = global->findProfile("spirv_1_6")};
  auto options = std::to_array<slang::CompilerOptionEntry>(
      {{slang::CompilerOptionName::Optimization, {.intValue0 = SLANG_OPTIMIZATION_LEVEL_NONE}},
       {slang::CompilerOptionName::DebugInformation, {.intValue0 = static_cast<int>(debug)}}});
  core::SlangRef<slang::ISession> session;
  global->createSession({.targets = &target,
                         .targetCount = 1,
                         .defaultMatrixLayoutMode = SLANG_MATRIX_LAYOUT_COLUMN_MAJOR,
                         .compilerOptionEntries = options.data(),
                         .compilerOptionEntryCount = options.size()},
                        session.out());
  core::SlangRef<ISlangBlob> log;
  core::SlangRef<ISlangBlob> code;
  slang::IModule* module = session->loadModuleFromSourceString("a", "a.slang", source.c_str(), log.out());
  if (module != nullptr) module->getTargetCode(0, code.out(), log.out());
  if (!code) FAIL(core::text_of(log));
  const auto* words = static_cast<const std::uint32_t*>(code->getBufferPointer());
  return {words, words + code->getBufferSize() / 4};
}

inline Words assembled(const std::string& text, spv_target_env environment = SPV_ENV_VULKAN_1_1) {
  const spvtools::SpirvTools tools{environment};
  Words module;
  REQUIRE(tools.Assemble(text, &module));
  return module;
}

inline std::string disassembled(const Words& module) {
  std::string text;
  spvtools::SpirvTools{SPV_ENV_UNIVERSAL_1_6}.Disassemble(module, &text);
  return text;
}

/// What `spirv-val --scalar-block-layout` says of the whole module for Vulkan. Empty if it is valid.
inline std::string validator_complaint(const Words& module) {
  std::string complaint;
  spvtools::SpirvTools tools{SPV_ENV_VULKAN_1_3};
  tools.SetMessageConsumer([&](auto, auto, auto, const char* message) { complaint += message; });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  tools.Validate(module.data(), module.size(), options);
  return complaint;
}

/// Slang wraps some arrays and matrices in structs of its own.
inline const core::CompiledType* unwrapped(const core::CompiledType* type) {
  const bool is_wrapper =
      type->type_name.starts_with("_Array_") || type->type_name.starts_with("_MatrixStorage_");
  return is_wrapper ? &type->children.at(0) : type;
}

/// "a 0, b 16 /32 /8 {x 0, y 4}": each member's offset in its struct, then its strides, outermost first.
inline std::string layout_text(const core::CompiledType& type) {
  std::vector<std::string> members;
  for (const core::CompiledType& member : type.children) {
    std::string text = fmt::format("{} {}", member.member_name, member.offset.value());
    const core::CompiledType* inner = unwrapped(&member);
    for (; inner->kind == core::TypeKind::array; inner = unwrapped(&inner->children.at(0)))
      text += fmt::format(" /{}", inner->stride.value());
    if (inner->stride) text += fmt::format(" /{}", *inner->stride);
    if (inner->kind == core::TypeKind::structure) text += fmt::format(" {{{}}}", layout_text(*inner));
    members.push_back(std::move(text));
  }
  return core::join(members, ", ");
}

/// Of the buffer whose variable has this name, or of the block of this name that a reference leads to.
inline std::string layout_text(const Words& module, std::string_view buffer) {
  const std::vector<core::CompiledResource> resources = core::spirv::reflect(module).value();
  const auto found = std::ranges::find(resources, buffer, &core::CompiledResource::name);
  if (found == resources.end()) FAIL("no buffer is named " << buffer);
  return layout_text(found->contents.value());
}

}  // namespace tests
