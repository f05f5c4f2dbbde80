#include "core/ide/rename/dependences.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <ranges>

#include "core/ide/rename/usage.hpp"
#include "core/sema/directives.hpp"

namespace core::renaming {
namespace {

/// What is in brackets or braces has no say in a type.
void add_names_in(TokenRange range, const Declarations& source, std::vector<TokenIndex>& names) {
  for (TokenIndex at = range.begin; at < range.end;) {
    const Token& token = source.token(at);
    if (token.is_name()) names.push_back(at);
    at = token.is("[") || token.is("{") ? source.brackets.after(at) : at + 1;
  }
}

/// The names that say where the one at `use` is looked up: those before its dot, or those of the types and
/// namespaces around it.
std::vector<TokenIndex> owners_of(const Reference& use, const Item& item, const Declarations& source) {
  std::vector<TokenIndex> names;
  SyntaxNode whole = use.node.parent().is(SyntaxKind::path) ? use.node.parent() : use.node;
  const bool is_member = whole.parent().is(SyntaxKind::member) && whole.parent().child(0) != whole;
  if (is_member) whole = whole.parent();
  add_names_in({whole.range().begin, use.token}, source, names);
  for (SyntaxNode outer = is_member ? SyntaxNode{} : item.node.parent(); outer; outer = outer.parent()) {
    if (outer.is(SyntaxKind::members))
      add_names_in({outer.parent().range().begin, outer.range().begin}, source, names);
  }
  return names;
}

}  // namespace

Dependence Dependences::of(TokenIndex use) {
  const std::optional<ItemId> item = source_->item_at(use);
  const Reference* reference = item ? body_of(*source_, *item).reference_at(use) : nullptr;
  if (reference == nullptr || reference->is_declaration) return {};
  const Item& around = source_->items[*item];
  Search search{.function = reader_->as_written(around.node.source_range()),
                .to_follow = owners_of(*reference, around, *source_)};
  for (const WrittenFile::Declaring& each : declaring("using")) add_around(each.range, search);
  while (!search.to_follow.empty()) {
    const TokenIndex next = search.to_follow.back();
    search.to_follow.pop_back();
    if (search.followed.insert(next).second) follow(next, search);
  }
  Dependence dependence{search.chain};
  const SourceRange place = reader_->as_written(source_->token(use).range);
  for (const IfSection* section : search.sections) {
    // Its other branches do not have the use.
    if (!place || !holds(section->range, place)) add_alternatives(*section, dependence.alternatives);
  }
  return dependence;
}

Alternatives Dependences::first_alternatives() {
  Alternatives all;
  for (const LexedRef& lexed : source_->sources.files) {
    for (const IfSection& section : reader_->written(lexed->file->path()).sections()) {
      if (all.size() < max_swept_branches && section.guarded_macro.empty()) add_alternatives(section, all);
    }
  }
  return all;
}

void Dependences::follow(TokenIndex token, Search& search) {
  add_place(token, search);
  const Body* body = body_at(*source_, token);
  const Reference* reference = body != nullptr ? body->reference_at(token) : nullptr;
  const bool is_local = reference != nullptr && body->symbols().is_own(reference->symbol);
  const std::string_view name = source_->token(token).text;
  if (!is_local) boost::hash_combine(search.chain, name);
  for (const WrittenFile::Declaring& each : declaring(name)) {
    if (!is_local || holds(search.function, each.range)) add_around(each.range, search);
  }
  if (reference == nullptr) return;
  for (const SymbolId id : reference->symbols()) {
    const Symbol& symbol = body->symbols()[id];
    if (body->symbols().is_builtin(id) || !symbol.node) continue;
    const SourceRange declared = reader_->as_written(symbol.name_token().range);
    if (!is_local) boost::hash_combine(search.chain, std::pair{declared.file, declared.begin});
    follow_declaration(symbol, search);
  }
}

void Dependences::follow_declaration(const Symbol& symbol, Search& search) {
  using enum SyntaxKind;
  add_place(name_index_of(symbol), search);
  if (const SourceRange declared = symbol.name_token().range) add_includes_of(declared.file->path(), search);
  SyntaxNode written = symbol.node.child(symbol.node.is(record) ? bases : type);
  if (!written) written = declaration_of(symbol.node).child(type);
  if (!written) written = symbol.node.child(initializer);
  add_names_in(written.range(), *source_, search.to_follow);
}

/// Where a token is written, and the macros that brought it.
void Dependences::add_place(TokenIndex token, Search& search) {
  const SourceRange place = reader_->as_written(source_->token(token).range);
  if (!place) return;
  add_around(place, search);
  if (!source_->token(token).from_macro) return;
  const Tokens written = reader_->written(place.file->path()).tokens();
  auto each =
      std::ranges::lower_bound(written, place.begin, {}, [](const Token& one) { return one.range.begin; });
  for (; each != written.end() && each->range.begin < place.end; ++each) {
    if (each->is_name()) follow_macro(each->text, search);
  }
}

void Dependences::follow_macro(std::string_view name, Search& search) {
  for (std::vector<std::string_view> names{name}; !names.empty();) {
    const std::string_view next = names.back();
    names.pop_back();
    if (!search.macros.insert(next).second) continue;
    for (const WrittenFile::Declaring& each : declaring(next)) {
      if (each.macro_body.empty()) continue;
      add_around(each.range, search);
      add_includes_of(each.range.file->path(), search);
      names.append_range(each.macro_body | std::views::filter(&Token::is_name) |
                         std::views::transform(&Token::text));
    }
  }
}

/// Another branch may include another file in its place.
void Dependences::add_includes_of(const Path& path, Search& search) {
  const std::vector<IncludeEdge>& edges = source_->sources.includes;
  // The first edge to a file comes after the first to its includer, so this ends.
  for (auto end = edges.end(), edge = std::ranges::find(edges, path, &IncludeEdge::path); edge != end;) {
    add_around(reader_->as_written(edge->range), search);
    end = edge;
    edge = std::ranges::find(edges.begin(), end, end->includer, &IncludeEdge::path);
  }
}

void Dependences::add_around(const SourceRange& place, Search& search) {
  if (!place) return;
  const std::vector<Choice> choices = reader_->written(place.file->path()).choices_at(place.begin);
  if (std::ranges::any_of(choices, &Choice::is_for_cpp)) return;
  for (const Choice& choice : choices) {
    if (choice.section->guarded_macro.empty() && !std::ranges::contains(search.sections, choice.section))
      search.sections.push_back(choice.section);
  }
}

const std::vector<WrittenFile::Declaring>& Dependences::declaring(std::string_view name) {
  const auto [known, is_new] = declaring_.try_emplace(name);
  if (!is_new) return known->second;
  for (const LexedRef& lexed : source_->sources.files)
    known->second.append_range(reader_->written(lexed->file->path()).declaring(name));
  return known->second;
}

bool Dependences::is_skipped(const Choice& choice) {
  const Path& path = choice.section->range.file->path();
  const auto [known, is_new] = skipped_.try_emplace(path);
  for (const LexedRef& lexed : is_new ? std::span{source_->sources.files} : std::span<const LexedRef>{}) {
    if (lexed->file->path() != path) continue;
    for (const SkippedBranch* branch : never_taken(*source_, *lexed->file))
      known->second.insert(branch->directive.begin);
  }
  return known->second.contains(choice.section->branches[choice.branch].directive.front().range.begin);
}

void Dependences::add_alternatives(const IfSection& section, Alternatives& out) {
  std::vector<Choice> outer = reader_->written(section.range.file->path()).choices_at(section.range.begin);
  outer.erase(outer.begin(), std::ranges::find_if(outer, std::bind_front(&Dependences::is_skipped, this)));
  const auto add = [&](const Choice& choice) {
    std::vector<Choice> choices = outer;
    choices.push_back(choice);
    const auto is_never_built = [](const Choice& each) { return each.is_for_cpp() || each.is_switched_off(); };
    if (std::ranges::none_of(choices, is_never_built)) out.push_back(std::move(choices));
  };
  bool takes_one = false;
  for (std::size_t branch = 0; branch < section.branches.size(); ++branch) {
    const bool is_taken = outer.empty() && !is_skipped({&section, branch});
    takes_one = takes_one || is_taken;
    if (!is_taken) add({&section, branch});
  }
  if (takes_one && !section.has_else()) add({&section, section.branches.size()});
}

}  // namespace core::renaming
