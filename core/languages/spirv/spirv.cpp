#include "core/languages/spirv/spirv.hpp"

#include "core/languages/spirv/spirv_resources.hpp"
#include "core/languages/spirv/traits.hpp"

namespace core {
namespace {

class SpirvLanguage final : public LanguageSupport {
 public:
  SpirvLanguage()
      : LanguageSupport(
            {.name = "spirv",
             .title = "SPIR-V",
             .files = {.extensions = {"spvasm"}, .binary_extensions = {"spv"}, .editor_ids = {"spvasm"}},
             .toolchain = {.backend = Backend::spirv_tools,
                           .native_targets = {Target::vulkan},
                           .has_reader = false,
                           .lists_resources = true},
             .traits = spirv_traits()}) {}

  void add_resources(const Evidence& evidence, ShaderFacts& facts) const override {
    add_spirv_resources(evidence, facts);
  }
};

}  // namespace

std::unique_ptr<const LanguageSupport> spirv_support() { return std::make_unique<SpirvLanguage>(); }

}  // namespace core
