// Resolving a large header costs as much as reading it, and hundreds of shaders include it. So each file of a
// shader gets a fingerprint of all that its names can depend on, and is resolved only if that is new:
//  - its text, and which of its branches were taken;
//  - the preprocessed code up to its last token, or where order does not matter, to the end of its module;
//  - the macros, functions, structs and namespaces that it mentions, which may be defined anywhere.
#include "core/ide/name_table.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <optional>
#include <ranges>

#include "core/model/language_table.hpp"

namespace core {
namespace {

std::size_t hash_of_text(std::string_view text) { return std::hash<std::string_view>{}(text); }

template <typename... Values>
std::size_t mixed(std::size_t seed, Values... values) {
  (boost::hash_combine(seed, values), ...);
  return seed;
}

std::size_t hash_of_referent(const Referent& referent) {
  return mixed(hash_of_text(referent.name), referent.path.hash(), referent.offset, referent.is_macro);
}

using HashByFile = std::unordered_map<const SourceFile*, std::size_t>;

/// For each file that has code, a hash of the code that it can see.
HashByFile visible_code_of(const Declarations& shader) {
  const bool is_ordered = !traits_of(shader.options().language).has_unordered_declarations;
  HashByFile visible;
  std::size_t so_far = 0;
  for (const Module& module : shader.modules) {
    std::vector<const SourceFile*> members;
    const auto are_of_one_file = [](const Token& a, const Token& b) { return a.range.file == b.range.file; };
    for (const auto run : shader.tokens_in(module.tokens) | std::views::chunk_by(are_of_one_file)) {
      const SourceFile* file = run.front().range.file;
      if (file != nullptr) so_far = mixed(so_far, file->path().hash());
      for (const Token& token : run) so_far = mixed(so_far, hash_of_text(token.text), token.range.begin);
      visible[file] = so_far;
      if (!is_ordered) members.push_back(file);
    }
    for (const SourceFile* file : members) visible[file] = so_far;
  }
  return visible;
}

/// Name and place of each declaration that a use before it may lead to: `defining_symbols` in name_index.cpp.
std::vector<std::pair<std::size_t, std::size_t>> forward_targets_of(const SymbolTable& symbols) {
  std::vector<std::pair<std::size_t, std::size_t>> targets;
  for (const SymbolId id : symbols.declared()) {
    const Symbol& symbol = symbols[id];
    if (!symbol.is(SymbolKind::function) && !symbol.is(SymbolKind::record) &&
        !symbol.is(SymbolKind::name_space))
      continue;
    const SourceRange& place = symbol.name_token().range;
    if (!place) continue;
    const bool is_definition = symbol.node.child(SyntaxKind::body) || symbol.node.child(SyntaxKind::members);
    targets.emplace_back(hash_of_text(symbol.name),
                         mixed(place.file->path().hash(), place.begin, is_definition, symbol.first == id));
  }
  return targets;
}

}  // namespace

NameTable::NameTable(FileRef file, const std::vector<NameUse>& names) : file_(std::move(file)) {
  for (const NameUse& name : names) {
    if (!name.is_local)
      occurrences_.push_back({hash_of_referent(name.referent), name.range.begin, name.range.end});
  }
  std::ranges::sort(occurrences_, {}, &Occurrence::referent);
  occurrences_.shrink_to_fit();
}

std::vector<SourceRange> NameTable::occurrences_of(const Referent& referent) const {
  std::vector<SourceRange> ranges;
  for (const Occurrence& each :
       std::ranges::equal_range(occurrences_, hash_of_referent(referent), {}, &Occurrence::referent))
    ranges.push_back({file_.get(), each.begin, each.end});
  return ranges;
}

NameTables NameTableCache::tables_of(const Declarations& shader) {
  std::optional<NameIndex> index;
  NameTables tables;
  const std::vector<std::size_t> fingerprints = fingerprints_of(shader);
  for (const auto& [lexed, fingerprint] : std::views::zip(shader.sources.files, fingerprints)) {
    std::shared_ptr<const NameTable> table = tables_[fingerprint].lock();
    if (!table) {
      if (!index) index.emplace(shader);
      table = std::make_shared<const NameTable>(lexed->file, index->names_in(*lexed->file));
      tables_[fingerprint] = table;
    }
    tables.push_back(std::move(table));
  }
  return tables;
}

void NameTableCache::sweep() {
  std::erase_if(tables_, [](const auto& entry) { return entry.second.expired(); });
}

bool NameTableCache::Vocabulary::has(std::size_t name) const { return std::ranges::binary_search(names, name); }

const NameTableCache::Vocabulary& NameTableCache::vocabulary_of(const LexedFile& lexed) {
  const SourceFile& file = *lexed.file;
  Vocabulary& known = vocabularies_[file.path()];
  if (known.file == lexed.file) return known;
  known = {.file = lexed.file, .version = mixed(file.path().hash(), hash_of_text(file.text()))};
  for (std::size_t at = 0; at < lexed.tokens.size(); ++at) {
    if (!lexed.tokens[at].is_name()) continue;
    known.names.push_back(hash_of_text(lexed.tokens[at].text));
    if (at > 1 && lexed.tokens[at - 2].is("#") &&
        (lexed.tokens[at - 1].is("define") || lexed.tokens[at - 1].is("undef")))
      known.macros.push_back(known.names.back());
  }
  std::ranges::sort(known.names);
  known.names.erase(std::ranges::unique(known.names).begin(), known.names.end());
  known.names.shrink_to_fit();
  return known;
}

std::vector<std::size_t> NameTableCache::fingerprints_of(const Declarations& shader) {
  std::vector<const Vocabulary*> vocabularies;
  HashByFile readings;  // the text, and the branches that were skipped
  for (const LexedRef& lexed : shader.sources.files) {
    vocabularies.push_back(&vocabulary_of(*lexed));
    readings[lexed->file.get()] = vocabularies.back()->version;
  }
  for (const SkippedBranch& branch : shader.sources.skipped)
    boost::hash_combine(readings[branch.directive.file], branch.directive.begin);
  const auto forward_targets = forward_targets_of(shader.symbols());

  HashByFile visible = visible_code_of(shader);
  std::vector<std::size_t> fingerprints;
  for (const Vocabulary* own : vocabularies) {
    const SourceFile* file = own->file.get();
    std::size_t fingerprint = mixed(readings[file], visible[file], name_of(shader.options().language));
    const auto is_mentioned = [own](std::size_t name) { return own->has(name); };
    // Its own turn comes too, which tells the files before it from those after it.
    for (const Vocabulary* other : vocabularies) {
      if (other == own || std::ranges::any_of(other->macros, is_mentioned))
        fingerprint = mixed(fingerprint, readings[other->file.get()]);
    }
    for (const auto& [name, place] : forward_targets) {
      if (is_mentioned(name)) fingerprint = mixed(fingerprint, place);
    }
    fingerprints.push_back(fingerprint);
  }
  return fingerprints;
}

}  // namespace core
