#include "core/bindings/dxc_errors.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/base/text.hpp"

namespace core {

DxcError dxc_error_of(const CompilerMessage& message) {
  static constexpr auto signs = std::to_array<std::pair<std::string_view, DxcFault>>({
      {" overlaps with resource ", DxcFault::overlap},
      {" overlap with other resource ", DxcFault::overlap},
      {"more than one unbounded resource", DxcFault::two_unbounded},
      {"Root Signature in DXIL container is not compatible", DxcFault::root_signature},
      {"not fully bound in root signature", DxcFault::root_signature},
      {"root signature uses a DENY flag", DxcFault::root_signature},
      {"mapped to a root descriptor", DxcFault::root_signature},
      {"Thread Group Shared Memory", DxcFault::shared_memory},
      {"', payload size ", DxcFault::mesh_payload},
      {"CBuffer size is ", DxcFault::buffer_size},
      {"undeclared identifier 'vk'", DxcFault::vulkan_only},
      {"unsupported identifier 'printf'", DxcFault::vulkan_only},
      {"is a Vulkan specific feature", DxcFault::vulkan_only},
  });
  const auto sign =
      std::ranges::find_if(signs, [&message](const auto& each) { return message.text.contains(each.first); });
  if (message.kind == ProblemKind::warning && lowercase(message.text).contains("initializer"))
    return {DxcFault::ignored_initializer};
  if (message.kind != ProblemKind::error || sign == signs.end()) return {};
  DxcError error{sign->second, message.subject};
  if (error.fault == DxcFault::buffer_size) error.resources.emplace_back(quoted_word(message.text));
  if (error.fault != DxcFault::overlap) return error;
  // resource b at register 0 overlaps with resource a at register 0, space 0
  // Resource b with base 0 size 1 overlap with other resource with base 0 size 1 in space 0.
  const auto words = split(message.text, ' ');
  for (const auto& [before, name, after] : words | std::views::adjacent<3>) {
    if (lowercase(before) == "resource" && is_one_of(after, {"at", "with"})) error.resources.emplace_back(name);
  }
  return error;
}

bool accounts_for(const DxcError& cause, const DxcError& reported) {
  const auto is_named = [&cause](const std::string& name) {
    return std::ranges::contains(cause.resources, name);
  };
  return cause.fault == reported.fault &&
         (reported.entry_point.empty() || reported.entry_point == cause.entry_point) &&
         std::ranges::all_of(reported.resources, is_named);
}

bool was_refused_for(const DxcError& cause, std::span<const Problem> problems) {
  return std::ranges::any_of(problems,
                             [&cause](const Problem& problem) { return accounts_for(cause, problem.dxc); });
}

}  // namespace core
