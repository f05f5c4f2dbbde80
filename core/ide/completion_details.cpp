#include "core/ide/completion_details.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/ide/documentation.hpp"
#include "core/ide/symbol_text.hpp"
#include "core/layout/struct_uses.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

/// "offset 16", or "offset 16 in std140, 12 in std430". It counts from the start of the member's own struct.
std::string offset_text_of(const Symbol& field, const Ty& owner, std::span<const StructUse> uses) {
  using Placement = std::pair<std::string_view, std::optional<Bytes>>;
  const SourceRange& name = field.name_token().range;
  const bool is_instance = owner && !owner->bindings.empty();
  std::vector<Placement> placements;
  for (const StructUse& use : uses) {
    // The instances of a template share their members' names.
    if (is_instance && use.layout->type->name != owner->lowered->name) continue;
    for (const MemberLayout& member : use.layout->members) {
      if (member.field->name_range == name && member.field->name == field.name)
        add_unique(placements, {use.buffer().packing, member.offset});
    }
  }
  if (placements.empty()) return {};
  const auto is_as_first = [&](const Placement& each) { return each.second == placements.front().second; };
  if (placements.front().second && std::ranges::all_of(placements, is_as_first))
    return fmt::format("offset {}", *placements.front().second);
  std::vector<std::string> parts;
  for (const auto& [packing, offset] : placements) {
    if (offset && std::ranges::count(placements, packing, &Placement::first) == 1)
      parts.push_back(fmt::format("{} in {}", *offset, packing));
  }
  return parts.empty() ? "" : "offset " + join(parts, ", ");
}

void describe_macro(Completion& completion, const SourceRange& name, const Declarations& source) {
  constexpr std::size_t most_tokens = 24;
  const Tokens written = written_tokens(source, *name.file);
  const auto at =
      std::ranges::lower_bound(written, name.begin, {}, [](const Token& token) { return token.range.begin; });
  if (at == written.end() || at - written.begin() < 2) return;
  const Tokens line = first_line({at - 2, written.end()});
  completion.detail =
      spell(line.first(std::min(line.size(), most_tokens))) + (line.size() > most_tokens ? " ..." : "");
  completion.documentation = doc_comment(source, covering(line.front().range, line.back().range));
}

/// The one to show, and how many others there are. It is the first, or of a built-in the first for floats.
std::pair<SymbolId, std::size_t> typical_overload(SymbolId newest, const SymbolTable& symbols) {
  const auto is_for_floats = [&symbols](SymbolId id) {
    return symbols[id].type->is(TyKind::numeric) && symbols[id].type->component.scalar == Scalar::float32;
  };
  SymbolId shown = newest;
  std::size_t others = 0;
  for (SymbolId id = symbols[newest].previous; symbols[id].is(SymbolKind::function);
       id = symbols[id].previous) {
    if (symbols[id].first == id && symbols[newest].first != id) ++others;
    if (!symbols.is_builtin(id) || is_for_floats(id) || !is_for_floats(shown)) shown = id;
  }
  return {shown, others};
}

}  // namespace

std::vector<Completion> describe_candidates(std::vector<Candidate> candidates, const Declarations& source,
                                            const SymbolTable& symbols, std::span<const ShaderFacts> facts) {
  std::vector<StructUse> uses;
  if (std::ranges::contains(candidates, CompletionKind::field, &Candidate::kind)) {
    for (const ShaderFacts& shader : facts) uses.append_range(struct_uses(shader));
  }
  std::vector<Completion> completions;
  for (Candidate& candidate : candidates) {
    Completion& completion =
        completions.emplace_back(std::move(candidate.label), candidate.kind, std::string{candidate.detail});
    if (candidate.macro) describe_macro(completion, candidate.macro, source);
    if (!candidate.name) continue;
    const auto& [name, found, owner] = *candidate.name;
    SymbolId id = found != SymbolId::none ? found : symbols.newest(ScopeId::builtins, name);
    std::size_t others = 0;
    if (symbols[id].is(SymbolKind::function)) std::tie(id, others) = typical_overload(id, symbols);
    completion.detail = symbol_text(source, symbols, id, owner ? owner->bindings : Bindings{}).text;
    if (others > 0) completion.detail += fmt::format(" and {} more", others);
    completion.documentation = documentation_of(source, symbols, id).text;
    if (candidate.kind == CompletionKind::field && symbols[id].name_token().range)
      completion.offset = offset_text_of(symbols[id], owner, uses);
  }
  return completions;
}

}  // namespace core
