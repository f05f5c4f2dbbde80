#include "core/workspace/code_listing.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/suggestion.hpp"

namespace core {

Result<CodeListing> list_code(const Unit& unit, const std::string& entry_point, CodeForm form,
                              Compiler& compiler) {
  // In the order of CodeForm, and of Language.
  static constexpr std::array targets{Target::vulkan, Target::d3d12, Target::metal, Target::webgpu};
  static constexpr auto compilers = names("glslang", "Slang, not DXC", "Slang", "SPIRV-Tools");
  if (form != CodeForm::spirv && unit.language() != Language::slang)
    return fail("only Slang files can be shown as {}", name_of(form));
  if (!unit.problems.empty()) return fail("there is no code to show: {}", unit.problems.front().message);
  if (!unit.request || (unit.entry_points.empty() && unit.language() != Language::spirv))
    return fail("there is no code to show: it has no entry point");
  if (unit.language() == Language::glsl && unit.target() == Target::opengl &&
      !unit.request->conventions.glslang.spirv_for_opengl)
    return fail("there is no code to show: OpenGL's drivers compile GLSL themselves");

  CompileRequest request = *unit.request;
  request.listing = form;
  if (unit.language() == Language::slang) request.target = targets.at(std::to_underlying(form));
  if (unit.language() != Language::spirv) {
    const auto chosen = entry_point.empty()
                            ? request.entry_points.begin()
                            : std::ranges::find(request.entry_points, entry_point, &EntryPoint::name);
    if (chosen == request.entry_points.end()) {
      const std::vector<std::string_view> known{std::from_range,
                                                unit.entry_points | std::views::transform(&EntryPoint::name)};
      return fail("{}", not_one_of(entry_point, "an entry point", known));
    }
    request.entry_points = {EntryPoint{*chosen}};
  }

  CompileResult result = compiler.compile(request);
  if (!result.listing) {
    const auto error = std::ranges::find_if(
        result.messages, [](const CompilerMessage& message) { return message.kind != ProblemKind::warning; });
    return fail("there is no code to show: {}", error != result.messages.end()
                                                    ? error->text
                                                    : "the compiler generates none for this entry point");
  }
  const Language compiled_as =
      request.conventions.builds_with_glslang(unit.language()) ? Language::glsl : unit.language();
  return CodeListing{
      request.entry_points.empty() ? "" : request.entry_points.front().name, form,
      request.dxc ? "DXC, unoptimised" : std::string{compilers.at(std::to_underlying(compiled_as))},
      std::move(*result.listing)};
}

}  // namespace core
