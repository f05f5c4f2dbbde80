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

/// The first overload, and how many there are.
std::pair<SymbolId, std::size_t> overloads_before(SymbolId newest, const SymbolTable& symbols) {
  SymbolId first = newest;
  std::size_t count = 0;
  for (SymbolId id = newest; symbols[id].is(SymbolKind::function); id = symbols[id].previous) {
    if (symbols[id].first == id) ++count;
    first = id;
  }
  return {first, count};
}

void describe_symbol(Completion& completion, const VisibleName& name, const Declarations& source,
                     const SymbolTable& symbols) {
  // Of more, as GLSL has for each type, none is typical. Signature help lists them.
  constexpr std::size_t few_overloads = 4;
  const auto [id, overloads] = overloads_before(
      name.symbol != SymbolId::none ? name.symbol : symbols.newest(ScopeId::builtins, name.name), symbols);
  completion.documentation = documentation_of(source, symbols, id).text;
  if (overloads > few_overloads && symbols.is_builtin(id)) {
    completion.detail = fmt::format("{} overloads", overloads);
    return;
  }
  completion.detail = symbol_text(source, symbols, id, name.owner ? name.owner->bindings : Bindings{}).text;
  if (overloads > 1) completion.detail += fmt::format(" and {} more", overloads - 1);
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
    describe_symbol(completion, *candidate.name, source, symbols);
    const Symbol& symbol = symbols[candidate.name->symbol];
    if (candidate.kind == CompletionKind::field && symbol.name_token().range)
      completion.offset = offset_text_of(symbol, candidate.name->owner, uses);
  }
  return completions;
}

}  // namespace core
