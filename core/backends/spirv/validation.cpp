#include "core/backends/spirv/validation.hpp"

#include <spirv-tools/libspirv.hpp>

#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/types.hpp"
#include "core/base/text.hpp"

namespace core::spirv {
namespace {

/// Keeps the first line of the first error. The rest is disassembly, and advice on spirv-val's flags.
spvtools::MessageConsumer keep_first_error(std::string& reason) {
  return [&reason](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    const std::string_view text = message;
    if (level <= SPV_MSG_ERROR && reason.empty()) reason = trim(text.substr(0, text.find('\n')));
  };
}

std::optional<Invalidity> first_invalidity(std::span<const std::uint32_t> module, spv_target_env environment) {
  Invalidity found;
  const spvtools::MessageConsumer keep_reason = keep_first_error(found.reason);
  spvtools::SpirvTools tools{environment};
  tools.SetMessageConsumer([&](auto level, const char* source, const spv_position_t& at, const char* message) {
    // The validator counts instructions from 1, and says 0 of the module as a whole.
    if (level <= SPV_MSG_ERROR && found.reason.empty() && at.index > 0) found.instruction = at.index - 1;
    keep_reason(level, source, at, message);
  });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  options.SetWorkgroupScalarBlockLayout(true);
  options.SetAllowLocalSizeId(true);
  options.SetAllowOffsetTextureOperand(true);
  options.SetAllowVulkan32BitBitwise(true);
  if (tools.Validate(module.data(), module.size(), options)) return std::nullopt;
  return found;
}

/// GL_ARB_gl_spirv has no push constants, separate samplers, ray tracing, physical pointers or sets but 0.
bool needs_vulkan(const ModuleIndex& module) {
  return std::ranges::any_of(module.globals(), [&](const Instruction& global) {
    const bool is_push_constant =
        global.opcode == spv::Op::OpVariable &&
        static_cast<spv::StorageClass>(global.operands[0]) == spv::StorageClass::PushConstant;
    return is_push_constant || global.opcode == spv::Op::OpTypeSampler ||
           global.opcode == spv::Op::OpTypeAccelerationStructureKHR || is_physical_pointer(global) ||
           module.decoration({global.id}, spv::Decoration::DescriptorSet).value_or(0) != 0;
  });
}

}  // namespace

Result<void> validate(std::span<const std::uint32_t> module, Environment environment) {
  std::string reason;
  spvtools::SpirvTools tools{environment == Environment::vulkan ? SPV_ENV_VULKAN_1_4 : SPV_ENV_UNIVERSAL_1_6};
  tools.SetMessageConsumer(keep_first_error(reason));
  spvtools::ValidatorOptions options;
  options.SetSkipBlockLayout(true);
  if (tools.Validate(module.data(), module.size(), options)) return {};
  return fail("{}", reason);
}

Result<void> validate_assembly(const std::string& text, BlockLayout layout) {
  std::string reason;
  spvtools::SpirvTools tools{SPV_ENV_VULKAN_1_0};
  tools.SetMessageConsumer(keep_first_error(reason));
  spvtools::ValidatorOptions options;
  options.SetRelaxBlockLayout(layout >= BlockLayout::relaxed);
  options.SetUniformBufferStandardLayout(layout >= BlockLayout::uniform_standard);
  options.SetScalarBlockLayout(layout == BlockLayout::scalar);
  std::vector<std::uint32_t> module;
  if (tools.Assemble(text, &module, SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS) &&
      tools.Validate(module.data(), module.size(), options))
    return {};
  return fail("{}", reason);
}

std::expected<Environment, Invalidity> validate_for_document(std::span<const std::uint32_t> module) {
  const std::vector<std::uint32_t> words = in_native_order(module);
  const Result<ModuleIndex> index = ModuleIndex::parse(words);
  // The validator walks a type once for each place where it appears, which can take forever.
  const Result<void> is_bounded = index.and_then(check_type_sizes);
  if (!is_bounded) return std::unexpected(Invalidity{is_bounded.error().message});

  const std::optional<Invalidity> for_vulkan = first_invalidity(words, SPV_ENV_VULKAN_1_4);
  if (!for_vulkan) return Environment::vulkan;
  // OpenGL allows no layout that Vulkan's loosest does not.
  if (needs_vulkan(*index) || for_vulkan->reason.contains("layout rules")) return std::unexpected(*for_vulkan);
  const std::optional<Invalidity> for_any = first_invalidity(words, SPV_ENV_UNIVERSAL_1_6);
  if (for_any) return std::unexpected(*for_any);
  return Environment::universal;
}

}  // namespace core::spirv
