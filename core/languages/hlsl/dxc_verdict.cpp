#include "core/languages/hlsl/dxc_verdict.hpp"

#include <algorithm>
#include <ranges>

#include "core/bindings/dxc_errors.hpp"
#include "core/languages/hlsl/ignored_initializers.hpp"

namespace core {
namespace {

/// The rule `initializer-ignored` judges these, and says what to do.
bool is_about_initialized_uniform(const Problem& problem, const Declarations& declarations) {
  if (problem.dxc.fault != DxcFault::ignored_initializer) return false;
  return std::ranges::any_of(declarations.variables, [&problem](const Variable& variable) {
    return is_initialized_uniform(variable) && problem.range &&
           covering(variable.field.name_range, variable.field.end)
               .contains(*problem.range.file, problem.range.begin);
  });
}

/// Registers mean nothing to a build that goes by `vk::binding`, and a Vulkan device may have larger buffers.
bool is_d3d_limit(DxcFault fault) {
  return fault == DxcFault::overlap || fault == DxcFault::two_unbounded || fault == DxcFault::buffer_size;
}

}  // namespace

bool names_vulkan_scope(Tokens tokens) {
  return std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
           return name.is("vk") && next.is("::");
         }) != tokens.end();
}

std::vector<Problem> with_dxc_faults(const std::vector<CompilerMessage>& messages,
                                     std::vector<Problem> problems, const Declarations& declarations) {
  for (auto&& [message, problem] : std::views::zip(messages, problems)) problem.dxc = dxc_error_of(message);
  // The errors after such a one are its cascade.
  const bool has_vulkan_code = std::ranges::contains(problems, DxcFault::vulkan_only,
                                                     [](const Problem& each) { return each.dxc.fault; });
  for (auto&& [message, problem] : std::views::zip(messages, problems)) {
    // It is the validator that names an entry point, and its rules are DXIL's.
    const bool is_about_dxil =
        is_d3d_limit(problem.dxc.fault) || (problem.dxc.fault == DxcFault::other && !message.subject.empty());
    // A shader that is meant for D3D too keeps `vk::` under an `#if`.
    problem.spares_vulkan = problem.kind == ProblemKind::error &&
                            (has_vulkan_code || (is_about_dxil && names_vulkan_scope(declarations.tokens)));
  }
  std::erase_if(problems,
                [&](const Problem& each) { return is_about_initialized_uniform(each, declarations); });
  return problems;
}

}  // namespace core
