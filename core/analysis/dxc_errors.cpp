#include "core/analysis/dxc_errors.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace core {

DxcError dxc_error_of(const CompilerMessage& message) {
  static constexpr auto signs = std::to_array<std::pair<std::string_view, DxcFault>>({
      {" overlaps with resource ", DxcFault::overlap},
      {"more than one unbounded resource", DxcFault::two_unbounded},
      {"Root Signature in DXIL container is not compatible", DxcFault::root_signature},
      {"not fully bound in root signature", DxcFault::root_signature},
      {"root signature uses a DENY flag", DxcFault::root_signature},
      {"mapped to a root descriptor", DxcFault::root_signature},
      {"Thread Group Shared Memory", DxcFault::shared_memory},
      {"', payload size ", DxcFault::mesh_payload},
      {"CBuffer size is ", DxcFault::buffer_size},
      {"undeclared identifier 'vk'", DxcFault::vulkan_only},
      {"is a Vulkan specific feature", DxcFault::vulkan_only},
  });
  const auto* sign =
      std::ranges::find_if(signs, [&message](const auto& each) { return message.text.contains(each.first); });
  if (message.kind != ProblemKind::error || sign == signs.end()) return {};
  DxcError error{sign->second, message.subject};
  if (error.fault != DxcFault::overlap) return error;
  // resource b at register 0 overlaps with resource a at register 0, space 0
  for (const auto& [before, word] : split(message.text, ' ') | std::views::pairwise) {
    if (before == "resource") error.resources.emplace_back(word);
  }
  std::ranges::sort(error.resources);
  return error;
}

}  // namespace core
