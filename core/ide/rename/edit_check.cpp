#include "core/ide/rename/edit_check.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <ranges>

#include "core/ide/rename/namesakes.hpp"
#include "core/languages/reserved_words.hpp"
#include "core/model/language_table.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/directives.hpp"

namespace core::renaming {
namespace {

using Spellings = std::set<std::pair<const SourceFile*, SourceOffset>>;

bool encloses(ScopeId outer, ScopeId inner, const SymbolTable& symbols) {
  while (inner != ScopeId::none && inner != outer) inner = symbols[inner].parent;
  return inner == outer;
}

/// Compares one build before and after. The two have the same tokens, so an index holds for both.
class BuildComparison {
 public:
  BuildComparison(Names names, const Declarations& before, const Declarations& after, BuildReader& reader)
      : names_(names), before_(&before), after_(&after), reader_(&reader) {}

  Result<void> run(const Spellings& edited) {
    if (const Result<void> same = compare_tokens(edited); !same) return same;
    std::vector<std::pair<TokenIndex, ScopeId>> in_namespaces;
    for (const TokenIndex token : named_) {
      const Usage usage = usage_at(*after_, token);
      if (usage.declares == SymbolId::none) continue;
      const SymbolTable& symbols = usage.body->symbols();
      const ScopeId scope = symbols[usage.declares].scope;
      if (symbols[scope].kind == ScopeKind::name_space) {
        for (const auto& [other, its_scope] : in_namespaces) {
          if (are_rivals(token, other) && (is_used(scope) || is_used(its_scope)))
            return collision(token, other);
        }
        in_namespaces.emplace_back(token, scope);
      }
      for (const Symbol* other : namesakes_of(*after_, usage).symbols) {
        if (are_rivals(token, name_index_of(*other))) return collision(token, name_index_of(*other));
      }
    }
    for (const TokenIndex token : named_) {
      const Usage usage = usage_at(*after_, token);
      if (!usage.means_the_same_as(usage_at(*before_, token)))
        return fail(
            "the '{}' at {} would come to mean {}. Choose another name", name_at(before_->tokens, token),
            line_of(token),
            usage.declarations.empty() ? "something else" : "that at " + line_of(usage.declarations.front()));
      if (const std::optional<TokenIndex> hiding = hider_of(token, usage)) return collision(token, *hiding);
    }
    return {};
  }

 private:
  [[nodiscard]] std::string line_of(TokenIndex token) const {
    return line_name_of(reader_->as_written(before_->token(token).range));
  }
  [[nodiscard]] bool is_renamed(TokenIndex token) const {
    return name_at(before_->tokens, token) == names_.from;
  }
  [[nodiscard]] bool are_rivals(TokenIndex one, TokenIndex other) const {
    return is_renamed(one) != is_renamed(other);
  }
  /// Whether a `using namespace` may put its names beside others, where two alike are ambiguous.
  [[nodiscard]] bool is_used(ScopeId name_space) const {
    const std::string_view name = after_->symbols()[name_space].name;
    for (TokenIndex at = 0; at < after_->tokens.size(); ++at) {
      if (!after_->tokens[at].is("using")) continue;
      const Tokens rest = after_->tokens_in({at, after_->tokens.size()});
      const auto end = std::ranges::find(rest, ";", &Token::text);
      if (std::prev(end)->is(name)) return true;
    }
    return false;
  }
  [[nodiscard]] std::unexpected<Error> collision(TokenIndex one, TokenIndex other) const {
    return fail("it would collide with the '{}' at {}. Choose another name", names_.to,
                line_of(is_renamed(one) ? other : one));
  }

  Result<void> compare_tokens(const Spellings& edited) {
    for (TokenIndex at = 0; at < std::max(before_->tokens.size(), after_->tokens.size()); ++at) {
      const std::string_view name = at < before_->tokens.size() ? name_at(before_->tokens, at) : "";
      const SourceRange spelling = name == names_.from ? reader_->spelling_at(*before_, at) : SourceRange{};
      const bool is_edited = edited.contains({spelling.file, spelling.begin});
      const bool is_as_meant = is_edited
                                   ? at < after_->tokens.size() && name_at(after_->tokens, at) == names_.to
                                   : after_->token(at).is(before_->token(at).text);
      if (is_as_meant) {
        if (is_edited || name == names_.to) named_.push_back(at);
        continue;
      }
      const Token& made = before_->token(at);
      if (made.from_macro && made.text.contains(names_.from) && !is_edited) {
        return fail("the macro at {} {}. Write that out first", line_of(at),
                    made.kind == TokenKind::string ? "makes a string of it"
                                                   : fmt::format("pastes it into '{}'", made.text));
      }
      return fail(
          "macros would expand otherwise at {}: '{}' may be one, or the old name be pasted together. "
          "Choose another name, or edit it by hand",
          line_of(std::min(at, before_->tokens.size() - 1)), names_.to);
    }
    return {};
  }

  /// Compilers differ on what hides what: a variable may hide a function, a loop's variable may outlive the
  /// loop, and a parameter may share its scope with the body. So nothing may come between a name and its
  /// meaning.
  [[nodiscard]] std::optional<TokenIndex> hider_of(TokenIndex token, const Usage& usage) const {
    const std::optional<ItemId> item = after_->item_at(token);
    if (usage.body == nullptr || !item || usage.sense == Sense::label ||
        prefix_at(after_->tokens, token) != Prefix::none)
      return std::nullopt;
    const SymbolTable& symbols = usage.body->symbols();
    const Reference* reference = usage.body->reference_at(token);
    const SymbolId meant = reference != nullptr ? reference->symbol : SymbolId::none;
    for (const Reference& other : usage.body->references()) {
      if (!other.is_declaration || !symbols.is_own(other.symbol) || symbols[other.symbol].name != names_.to ||
          !are_rivals(token, other.token))
        continue;
      if (!symbols.is_own(meant) || encloses(symbols[meant].scope, symbols[other.symbol].scope, symbols))
        return other.token;
    }
    if (symbols.is_own(meant) || usage.declares != SymbolId::none) return std::nullopt;
    for (ScopeId scope = after_->items[*item].scope; scope != ScopeId::none && scope != symbols[meant].scope;
         scope = symbols[scope].parent) {
      const Symbol& between = symbols[symbols.newest(scope, names_.to)];
      if (scope != ScopeId::builtins && between.node && are_rivals(token, name_index_of(between)))
        return name_index_of(between);
    }
    return std::nullopt;
  }

  Names names_;
  const Declarations* before_;
  const Declarations* after_;
  BuildReader* reader_;
  std::vector<TokenIndex> named_;  // that have the new name afterwards
};

/// What holds in every branch, so that no build is needed to show it.
Result<void> check_macros(Names names, const Observation& observation, bool is_macro, Survey& survey) {
  const auto check = [&](const Clue& clue) -> Result<void> {
    const Mention& mention = clue.mention;
    if (clue.kind == Clue::Kind::new_name && (is_macro || mention.role == Role::macro_name))
      return fail("it would collide with the '{}' at {}. Choose another name", names.to,
                  line_name_of(mention.range));
    if (clue.site != nullptr && survey.has(*clue.site) && mention.role == Role::macro_body &&
        std::ranges::contains(macro_parameters_of(mention.line), names.to, &Token::text))
      return fail("the macro at {} has a parameter '{}'. Choose another name", line_name_of(mention.range),
                  names.to);
    return {};
  };
  Result<void> fine;
  for (const Clue* clue : observation.taken) fine = fine.and_then([&] { return check(*clue); });
  for (const auto& each : observation.skipped) fine = fine.and_then([&] { return check(*each.clue); });
  if (fine && is_macro && !observation.gap.empty() && observation.build.forced.empty())
    return fail("code that cannot be read may test this macro. First mend this: {}", observation.gap);
  return fine;
}

Result<void> check_new_name(std::string_view name, const ReadOptions& options, bool is_member) {
  const std::string_view language = info_of(options.language).title;
  if (is_reserved_word(name, options.dialect->grammar()))
    return fail("{} reserves the word '{}'. Choose another name", language, name);
  const bool is_type = options.dialect->builtin_type(name, options).lowered != nullptr;
  if (is_type || (!is_member && is_builtin_name(name, options)))
    return fail("'{}' is built into {}. Choose another name", name, language);
  return {};
}

/// 0 for a build that the edits do not reach.
std::size_t fingerprint_of(const Observation& observation, bool is_macro, const Survey& survey) {
  std::size_t hash = 0;
  for (Site* site : observation.written) {
    if (survey.has(*site)) boost::hash_combine(hash, site);
  }
  if (hash == 0) return 0;
  for (const auto& [site, meaning] : observation.meanings) {
    if (survey.has(*site)) boost::hash_combine(hash, std::pair{site, meaning});
  }
  for (const Clue* clue : observation.taken) {
    if (clue->site == nullptr ? clue->kind == Clue::Kind::macro : survey.has(*clue->site))
      boost::hash_combine(hash, clue);
  }
  // Any branch may bring a declaration of the new name into reach, as one that adds a base does.
  if (!observation.new_declarations.empty()) {
    for (const Choice& each : observation.build.forced)
      boost::hash_combine(hash, std::pair{each.section, each.branch});
    for (const Define& each : observation.build.options.defines)
      boost::hash_combine(hash, std::pair{each.name, each.value});
  }
  // The name of a macro can be pasted together, and leave no trace in the code.
  if (is_macro && observation.pastes) boost::hash_combine(hash, &observation);
  boost::hash_combine(hash, std::pair{observation.surroundings, observation.build.options.dialect});
  return hash;
}

}  // namespace

Result<void> check_edits(Names names, const std::vector<TextEdit>& edits, Survey& survey, BuildReader& reader,
                         const std::stop_token& stop) {
  const std::vector<Site*> group = survey.group();
  const bool is_macro = std::ranges::contains(group, Role::macro_name, &Site::role);
  const bool is_member =
      std::ranges::all_of(group, [](const Site* site) { return !site->declares || site->declares->is_member; });
  Spellings edited;
  for (const TextEdit& edit : edits) edited.emplace(edit.range.file, edit.range.begin);

  std::set<std::size_t> checked;
  for (const Observation& observation : survey.observations()) {
    if (stop.stop_requested()) return fail("it was cancelled");
    const std::size_t fingerprint = fingerprint_of(observation, is_macro, survey);
    if (fingerprint == 0) continue;
    Result<void> fine = check_new_name(names.to, observation.build.options, is_member).and_then([&] {
      return check_macros(names, observation, is_macro, survey);
    });
    if (fine && checked.insert(fingerprint).second) {
      const auto before = reader.read(observation.build);
      const auto after = reader.read(observation.build, edits);
      fine = BuildComparison{names, *before, *after, reader}.run(edited);
    }
    if (!fine) return fine;
  }
  return {};
}

}  // namespace core::renaming
