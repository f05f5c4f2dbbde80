#include "core/spirv/validation.hpp"

#include <spirv-tools/libspirv.hpp>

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

}  // namespace core::spirv
