#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "core/sema/declarations.hpp"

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
          fmt::format("this index into '{}' comes from {}, which {} between invocations, and is not marked {}",
                      resource.name, input_name_in(language, access.varies_with),
                      access.may_be_uniform ? "may differ" : "differs", language.nonuniform_mark),
          access.may_be_uniform ? Severity::info : Severity::warning);
    }
  }
}

/// The `sampler2D(textures[index], s)` around an index. It makes a new handle, which Vulkan needs marked too.
SourceRange combining_call(const SourceRange& index, const Declarations& source) {
  const auto starts_index = [&index](const Token& token) {
    return token.range.file == index.file && token.range.begin == index.begin;
  };
  TokenIndex open = std::ranges::find_if(source.tokens, starts_index) - source.tokens.begin();
  while (open > 0 && !is_one_of(source.token(open - 1).text, {"(", ";", "{", "="})) --open;
  const Token& callee = source.token(open - 2);
  const TypeRef type =
      source.token(open - 1).is("(") && !callee.from_macro ? source.symbols.type(callee.text, "") : nullptr;
  if (!type || type->resource.kind != ResourceKind::combined_sampler) return {};
  return covering(callee.range, source.token(source.brackets.after(open - 1) - 1).range);
}

std::optional<Fix> fix_nonuniform_missing(const FixContext& context, const Finding& finding) {
  constexpr std::string_view extension = "GL_EXT_nonuniform_qualifier";
  const auto is_its_index = [&finding](const EntryUse& use) {
    return use.accesses && std::ranges::contains(*use.accesses, finding.range, &TracedAccess::index);
  };
  if (std::ranges::none_of(context.shaders, [&](const ShaderFacts& shader) {
        return std::ranges::any_of(shader.uses, is_its_index);
      }))
    return std::nullopt;

  const Language language = context.first().language;
  std::vector<TextEdit> edits{
      {finding.range, fmt::format("{}({})", traits_of(language).nonuniform_mark, finding.range.text())}};
  if (const SourceRange combined =
          language == Language::glsl ? combining_call(finding.range, *context.source) : SourceRange{}) {
    edits.push_back({{combined.file, combined.begin, combined.begin},
                     fmt::format("{}(", traits_of(language).nonuniform_mark)});
    edits.push_back({{combined.file, combined.end, combined.end}, ")"});
  }
  const auto enables = [extension](const auto& file) {
    return std::ranges::contains(file->tokens, extension, &Token::text);
  };
  if (language == Language::glsl && std::ranges::none_of(context.source->sources.files, enables)) {
    const SourceFile& file = *context.source->main_file();
    const Tokens tokens = context.source->main_tokens();
    const SourceOffset below = tokens.size() > 1 && tokens[1].is("version")
                                   ? file.line_start(file.line_of(tokens[1].range.begin) + 1)
                                   : file.line_start(1);
    edits.push_back(
        {{&file, below, below},
         fmt::format("#extension {} : require{}", extension, file.text().contains("\r\n") ? "\r\n" : "\n")});
  }
  return Fix{.title = fmt::format("Mark the index with {}", traits_of(language).nonuniform_mark),
             .edits = std::move(edits),
             .is_safe = finding.severity <= Severity::warning,
             .extension = language == Language::glsl ? extension : ""};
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
