#include "core/languages/slang/traits.hpp"

#include "core/languages/hlsl/traits.hpp"

namespace core {

LanguageTraits slang_traits() {
  LanguageTraits traits = hlsl_family_traits();
  traits.has_unordered_declarations = true;
  traits.doubts_mixed_packoffset = true;
  traits.has_entry_point_buffers = true;
  traits.format_inference = FormatInference::by_compiler;
  traits.mark_reach = MarkReach::index_in_dxil;  // which DXC makes of the HLSL that Slang emits
  return traits;
}

}  // namespace core
