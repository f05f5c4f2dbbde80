// Registers the languages that shadelens comes with, before main() starts.
#include "core/languages/glsl/traits.hpp"
#include "core/languages/hlsl/traits.hpp"
#include "core/languages/slang/traits.hpp"
#include "core/languages/spirv/traits.hpp"
#include "core/model/language_table.hpp"

namespace core {
namespace {

bool register_bundled_languages() noexcept {
  static const std::array<LanguageInfo, 4> all{{{.name = "glsl", .traits = glsl_traits()},
                                                {.name = "hlsl", .traits = hlsl_traits()},
                                                {.name = "slang", .traits = slang_traits()},
                                                {.name = "spirv", .traits = spirv_traits()}}};
  for (const LanguageInfo& info : all) add_to_language_table(info);
  return true;
}

[[maybe_unused]] const bool are_registered = register_bundled_languages();

}  // namespace
}  // namespace core
