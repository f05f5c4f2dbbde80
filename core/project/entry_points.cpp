#include "core/project/entry_points.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"

namespace core {
namespace {

bool has_semantic(Tokens tokens, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(tokens, [prefixes](const Token& token) {
    const std::string word = token.text.size() > 3 && token.text[2] == '_' ? lowercase(token.text) : "";
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
  });
}

/// The tokens that declare what a function returns: its semantic, or the members of its struct.
Tokens outputs_of(const Function& function, const Declarations& declarations) {
  const Tokens all = declarations.tokens;
  if (function.result->kind != TypeKind::structure)
    return declarations.tokens_in({function.parameters.end, function.body.begin});
  const auto first = std::ranges::find(all, function.result->name_range, &Token::range);
  return {first, std::ranges::find(first, all.end(), function.result->end, &Token::range)};
}

}  // namespace

std::optional<Stage> stage_of(const Function& function, const Declarations& declarations) {
  const Qualifiers& attributes = function.qualifiers;
  if (const Qualifier* shader = attributes.find("shader")) return parse_stage(shader->text);
  if (attributes.has("patchconstantfunc")) return Stage::tess_control;
  if (attributes.has("domain")) return Stage::tess_evaluation;
  if (attributes.has("maxvertexcount")) return Stage::geometry;
  if (attributes.has("numthreads")) {
    if (attributes.has("outputtopology")) return Stage::mesh;
    return mentions(declarations.tokens_in(function.body), {"DispatchMesh"}) ? Stage::task : Stage::compute;
  }
  const Tokens outputs = outputs_of(function, declarations);
  if (has_semantic(outputs, {"sv_target", "sv_depth"}) ||
      has_semantic(declarations.tokens_in(function.parameters), {"sv_target"})) {
    return Stage::fragment;
  }
  return has_semantic(outputs, {"sv_position"}) ? std::optional{Stage::vertex} : std::nullopt;
}

std::vector<EntryPoint> find_entry_points(const Declarations& declarations, std::optional<Stage> file_stage) {
  const bool is_glsl = declarations.options().language == Language::glsl;
  std::vector<const Function*> candidates;
  for (const Function& function : declarations.functions) {
    if (function.scope.empty() && declarations.modules.back().tokens.contains(function.body.begin))
      candidates.push_back(&function);
  }

  const auto is_never_called = [&declarations](const Function& function) {
    return std::ranges::count(declarations.tokens, function.name, &Token::text) == 1;
  };
  std::vector<EntryPoint> entries;
  for (const Function* function : candidates) {
    const Qualifiers& attributes = function->qualifiers;
    const bool is_marked =
        attributes.has("shader") || (attributes.has("numthreads") && is_never_called(*function));
    if (function->name != "main" && !is_marked) continue;
    const std::optional<Stage> own = is_glsl ? std::nullopt : stage_of(*function, declarations);
    add_unique(entries, {function->name, own ? own : file_stage});
  }
  if (is_glsl || std::ranges::contains(entries, "main", &EntryPoint::name)) return entries;

  // Without a `main`, a function that has a stage's outputs and is never called is an entry point too.
  for (const Function* function : candidates) {
    if (function->semantic.empty() && function->result->kind != TypeKind::structure &&
        function->qualifiers.all.empty())
      continue;
    const std::optional<Stage> stage = stage_of(*function, declarations);
    if (stage && is_never_called(*function)) add_unique(entries, {function->name, stage});
  }
  return entries;
}

}  // namespace core
