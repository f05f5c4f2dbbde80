#include <fmt/format.h>
#include <algorithm>

#include "core/languages/edit_spelling.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

/// What the source calls an input that SPIR-V calls `name`.
std::string_view input_name_in(const LanguageTraits& language, std::string_view name) {
  // DXC names an input that is not built in after its semantic.
  constexpr std::string_view dxc_prefix = "in.var.";
  if (language.has_semantics && name.starts_with(dxc_prefix)) return name.substr(dxc_prefix.size());
  const auto found = std::ranges::find(language.built_in_inputs, name, &BuiltInName::in_spirv);
  return found == language.built_in_inputs.end() ? name : found->in_source;
}

void check_nonuniform_missing(const ShaderFacts& shader, Findings& findings) {
  if (!shader.target_traits().needs_nonuniform_marks) return;
  const LanguageTraits& language = shader.language_traits();
  for (const EntryUse& use : shader.uses) {
    if (!use.accesses) continue;
    for (const TracedAccess& traced : *use.accesses) {
      const Access& access = traced.access;
      if (!access.index_varies || access.nonuniform || !traced.resource) continue;
      const Resource& resource = shader.resources[*traced.resource];
      const SourceRange& line = traced.line ? traced.line : resource.name_range;
      findings.add(
          traced.index ? traced.index : line,
          fmt::format("this index into '{}' comes from {}, which {} between invocations. Wrap it in {}",
                      resource.name, input_name_in(language, access.varies_with),
                      access.may_be_uniform ? "may differ" : "differs", language.nonuniform_mark),
          access.may_be_uniform ? Severity::info : Severity::warning);
    }
  }
}

std::optional<Fix> fix_nonuniform_missing(const FixContext& context, const Finding& finding) {
  const EditSpelling* spelling = context.spelling();
  const auto is_its_index = [&finding](const EntryUse& use) {
    return use.accesses && std::ranges::contains(*use.accesses, finding.range, &TracedAccess::index);
  };
  if (spelling == nullptr || std::ranges::none_of(context.shaders, [&](const ShaderFacts& shader) {
        return std::ranges::any_of(shader.uses, is_its_index);
      }))
    return std::nullopt;

  const std::string_view mark = context.first().language_traits().nonuniform_mark;
  std::vector<TextEdit> edits{{finding.range, fmt::format("{}({})", mark, finding.range.text())}};
  const MarkExtras extras = spelling->mark_extras(finding.range, *context.source);
  edits.append_range(extras.edits);
  return Fix{.title = fmt::format("Mark the index with {}", mark),
             .edits = std::move(edits),
             .is_safe = finding.severity <= Severity::warning,
             .extension = extras.extension};
}

}  // namespace

Rule nonuniform_missing() {
  return {
      .name = "nonuniform-missing",
      .severity = Severity::warning,
      .what =
          "Finds an index into an array of descriptors that differs between invocations and is not marked. It "
          "is a note when the index comes only from a flat input or the instance, which some draws never "
          "change.",
      .why =
          "Some GPUs take one invocation's index for all of them, so the wrong texture shows on those alone.",
      .instead = "Wrap the index in `nonuniformEXT` or `NonUniformResourceIndex`, as the quick fix does.",
      .check = check_nonuniform_missing,
      .fix = fix_nonuniform_missing,
  };
}

}  // namespace core::rules
