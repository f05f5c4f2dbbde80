#include "core/ide/name_index.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/base/text.hpp"
#include "core/sema/body.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

/// Where a name leads.
struct Destination {
  SourceRange range;
  bool is_local = false;
};

bool has_braces(const Symbol& symbol) {
  return symbol.node.child(SyntaxKind::body) || symbol.node.child(SyntaxKind::members);
}

/// Where a use of `id` leads: to the definition of a function or a struct, or without one to its first
/// declaration; and to each place that opens a namespace.
std::vector<SymbolId> defining_symbols(const SymbolTable& symbols, SymbolId id) {
  const Symbol& symbol = symbols[id];
  const bool is_namespace = symbol.is(SymbolKind::name_space);
  const bool is_announced =
      (symbol.is(SymbolKind::function) || symbol.is(SymbolKind::record)) && !has_braces(symbol);
  if (!is_namespace && !is_announced) return {id};
  std::vector<SymbolId> found;
  for (SymbolId each = symbols.newest(symbols[symbol.first].scope, symbol.name); each != SymbolId::none;
       each = symbols[each].previous) {
    if (symbols[each].first == symbol.first && (is_namespace || has_braces(symbols[each])))
      found.push_back(each);
  }
  if (found.empty()) found.push_back(symbol.first);
  return found;
}

/// In the order of their declarations.
std::vector<Destination> destinations_in(const Declarations& source, const Body& body,
                                         const Reference& reference) {
  if (body.symbols().is_own(reference.symbol)) {
    // The parameters of a prototype are names that nothing can use.
    const SyntaxNode owner = body.declaration();
    if (owner.is(SyntaxKind::function) && !body.block() && !owner.child(SyntaxKind::accessor)) return {};
    const SourceRange& range = body.symbols()[reference.symbol].name_token().range;
    return range ? std::vector<Destination>{{range, true}} : std::vector<Destination>{};
  }

  // Not the body's own table, which for one in a snapshot lacks the definitions that come after it.
  const SymbolTable& symbols = source.symbols();
  std::vector<SymbolId> declared;
  for (const SymbolId id : reference.symbols()) {
    if (symbols.is_builtin(id) || body.symbols().is_own(id)) continue;
    const bool opens_namespace = reference.is_declaration && symbols[id].is(SymbolKind::name_space);
    declared.append_range(opens_namespace ? std::vector{id} : defining_symbols(symbols, id));
  }
  std::ranges::sort(declared);
  declared.erase(std::ranges::unique(declared).begin(), declared.end());
  std::vector<Destination> destinations;
  for (const SymbolId id : declared) {
    const SourceRange& range = symbols[id].name_token().range;
    if (range && !symbols.is_builtin(id)) destinations.push_back({range});
  }
  return destinations;
}

/// Follows tokens to their declarations. It checks each item that it is asked about, and keeps the last at
/// hand.
class Follower {
 public:
  explicit Follower(const Declarations& source) : source_(&source) {}

  std::vector<Destination> follow(TokenIndex token) {
    const std::optional<ItemId> item = source_->item_at(token);
    if (!item) return {};
    if (std::exchange(item_, item) != item) body_ = &body_of(*source_, *item);
    const Reference* reference = body_->reference_at(token);
    return reference != nullptr ? destinations_in(*source_, *body_, *reference) : std::vector<Destination>{};
  }

 private:
  const Declarations* source_;
  std::optional<ItemId> item_;
  const Body* body_ = nullptr;
};

bool is_place_of(const Referent& referent, const SourceRange& range) {
  return range && range.begin == referent.offset && range.file->path() == referent.path;
}

Referent referent_at(const SourceRange& declaration, std::string_view name, bool is_macro) {
  return {std::string{name}, declaration.file->path(), declaration.begin, is_macro};
}

struct Meaning {
  std::string_view name;
  std::vector<SourceRange> definitions;
  bool is_macro = false;
};

Meaning meaning_at(const Declarations& source, const SourceFile& file, SourceOffset offset) {
  const Token* name = written_name_at(source, file, offset);
  if (name == nullptr && offset > 0) name = written_name_at(source, file, offset - 1);
  if (name == nullptr) return {};
  Meaning meaning{.name = name->text, .is_macro = true};
  Follower follower{source};
  // A macro can use its argument many times, and each time it may mean something else.
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    if (source.tokens[at].range != name->range || source.tokens[at].from_macro) continue;
    meaning.is_macro = false;
    for (const Destination& each : follower.follow(at)) add_unique(meaning.definitions, each.range);
  }
  if (!meaning.is_macro) return meaning;
  for (const MacroUse& use : macro_uses(source, name->text)) {
    if (use.name == name->range) add_unique(meaning.definitions, use.definition);
  }
  return meaning;
}

/// The tokens of the item that declares a local, for each time that its text is read. Empty for any other
/// referent.
std::vector<TokenRange> owners_of(const Declarations& source, const Referent& referent) {
  std::vector<TokenRange> owners;
  Follower follower{source};
  for (TokenIndex at = 0; at < source.tokens.size() && !referent.is_macro; ++at) {
    const Token& token = source.tokens[at];
    if (!is_place_of(referent, token.range) || !token.is(referent.name) ||
        std::ranges::none_of(follower.follow(at), &Destination::is_local))
      continue;
    owners.push_back(source.items[*source.item_at(at)].node.range());
    at = owners.back().end - 1;
  }
  return owners;
}

}  // namespace

std::vector<SourceRange> NameIndex::definitions_at(const SourceFile& file, SourceOffset offset) const {
  return meaning_at(*source_, file, offset).definitions;
}

std::vector<Referent> NameIndex::referents_at(const SourceFile& file, SourceOffset offset) const {
  const Meaning meaning = meaning_at(*source_, file, offset);
  std::vector<Referent> referents;
  for (const SourceRange& range : meaning.definitions)
    referents.push_back(referent_at(range, meaning.name, meaning.is_macro));
  return referents;
}

std::vector<SourceRange> NameIndex::occurrences_of(const Referent& referent, const SourceFile* only) const {
  const auto is_wanted = [only](const SourceRange& range) {
    return range && (only == nullptr || range.file == only);
  };
  std::vector<SourceRange> found;
  if (referent.is_macro) {
    for (const MacroUse& use : macro_uses(*source_, referent.name)) {
      if (is_wanted(use.name) && is_place_of(referent, use.definition)) found.push_back(use.name);
    }
    return found;
  }
  const auto is_it = [&referent](const Destination& each) { return is_place_of(referent, each.range); };
  // Only the items that spell the name are checked, and for a local only its own.
  std::vector<TokenRange> stretches = owners_of(*source_, referent);
  if (stretches.empty()) stretches.push_back({0, source_->tokens.size()});
  Follower follower{*source_};
  for (const auto [begin, end] : stretches) {
    for (TokenIndex at = begin; at < end; ++at) {
      const Token& token = source_->tokens[at];
      if (is_wanted(token.range) && !token.from_macro && token.is(referent.name) &&
          std::ranges::any_of(follower.follow(at), is_it))
        found.push_back(token.range);
    }
  }
  return found;
}

bool NameIndex::is_local(const Referent& referent) const { return !owners_of(*source_, referent).empty(); }

std::vector<NameUse> NameIndex::names_in(const SourceFile& file) {
  if (!by_file_) {
    by_file_.emplace();
    for (TokenIndex at = 0; at < source_->tokens.size(); ++at) {
      const Token& token = source_->tokens[at];
      if (token.is_name() && !token.from_macro) (*by_file_)[token.range.file].code.push_back(at);
    }
    for (const MacroUse& use : macro_uses(*source_)) (*by_file_)[use.name.file].macros.push_back(use);
  }

  const FileNames& written = (*by_file_)[&file];
  std::vector<NameUse> uses;
  Follower follower{*source_};
  for (const TokenIndex at : written.code) {
    const Token& name = source_->tokens[at];
    for (const Destination& each : follower.follow(at))
      uses.push_back({name.range, referent_at(each.range, name.text, false), each.is_local});
  }
  for (const MacroUse& use : written.macros)
    uses.push_back({use.name, referent_at(use.definition, use.name.text(), true)});

  const auto key = [](const NameUse& use) {
    return std::tie(use.range.begin, use.referent.offset, use.referent.path);
  };
  std::ranges::sort(uses, {}, key);
  uses.erase(std::ranges::unique(uses, {}, key).begin(), uses.end());
  return uses;
}

}  // namespace core
