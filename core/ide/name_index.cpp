#include "core/ide/name_index.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/ide/macro_uses.hpp"
#include "core/sema/access_path.hpp"

namespace core {
namespace {

bool takes(const Declarations& source, const Function& function, std::size_t arguments) {
  const std::vector<TokenRange> parameters = source.list_items(function.parameters, true);
  const auto is_required = [&source](TokenRange parameter) {
    const Tokens tokens = source.tokens_in(parameter);
    return !std::ranges::contains(tokens, "=", &Token::text) && spell(tokens) != "void";
  };
  return arguments <= parameters.size() &&
         std::cmp_greater_equal(arguments, std::ranges::count_if(parameters, is_required));
}

bool is_place_of(const Referent& referent, const SourceRange& range) {
  return range && range.begin == referent.offset && range.file->path() == referent.path;
}

}  // namespace

NameIndex::NameIndex(const Declarations& declarations)
    : source_(&declarations), definitions_(definitions_of(declarations)) {
  for (std::size_t at = 0; at < definitions_.all.size(); ++at) {
    const Definition& each = definitions_.all[at];
    by_place_.emplace(std::pair{each.name_range.file, each.name_range.begin}, at);
    if (each.kind != DefinitionKind::block) by_name_[each.scope + each.name].push_back(at);
    if (each.kind != DefinitionKind::enumerator || each.scope.empty()) continue;
    // One of a plain `enum` is known outside it too.
    const std::string_view enumeration = std::string_view{each.scope}.substr(0, each.scope.size() - 2);
    const std::string outside =
        std::string{enumeration.substr(0, enumeration.size() - unqualified(enumeration).size())} + each.name;
    if (declarations.symbols.constants.contains(outside) && !declarations.symbols.globals.contains(outside))
      by_name_[outside].push_back(at);
  }
}

std::vector<SourceRange> NameIndex::definitions_at(const SourceFile& file, SourceOffset offset) {
  return meaning_at(file, offset).definitions;
}

std::vector<Referent> NameIndex::referents_at(const SourceFile& file, SourceOffset offset) {
  const Meaning meaning = meaning_at(file, offset);
  std::vector<Referent> referents;
  for (const SourceRange& range : meaning.definitions)
    referents.push_back({std::string{meaning.name}, range.file->path(), range.begin, meaning.is_macro});
  return referents;
}

std::vector<SourceRange> NameIndex::occurrences_of(const Referent& referent) {
  Ranges found;
  if (referent.is_macro) {
    for (const MacroUse& use : macro_uses(*source_, referent.name)) {
      if (is_place_of(referent, use.definition)) found.push_back(use.name);
    }
    return found;
  }
  const auto is_it = [&referent](const SourceRange& range) { return is_place_of(referent, range); };
  for (TokenIndex at = 0; at < source_->tokens.size(); ++at) {
    if (token(at).is(referent.name) && !token(at).from_macro && std::ranges::any_of(resolve(at), is_it))
      found.push_back(token(at).range);
  }
  return found;
}

std::vector<NameUse> NameIndex::names_in(const SourceFile& file) {
  std::set<std::pair<const SourceFile*, SourceOffset>> in_functions;
  for (const Function& function : source_->functions) {
    for (const TokenRange part : {function.parameters, function.body}) {
      for (const Token& each : source_->tokens_in(part)) {
        if (each.is_name() && each.range.file == &file) in_functions.emplace(&file, each.range.begin);
      }
    }
  }
  std::vector<NameUse> names;
  for (TokenIndex at = 0; at < source_->tokens.size(); ++at) {
    const Token& name = token(at);
    if (name.range.file != &file || !name.is_name() || name.from_macro) continue;
    for (const SourceRange& range : resolve(at)) {
      if (range)
        names.push_back({name.range,
                         {std::string{name.text}, range.file->path(), range.begin},
                         in_functions.contains({range.file, range.begin})});
    }
  }
  for (const auto& [name, definition] : macro_uses_in(*source_, file))
    names.push_back({name, {std::string{name.text()}, definition.file->path(), definition.begin, true}});
  return names;
}

NameIndex::Meaning NameIndex::meaning_at(const SourceFile& file, SourceOffset offset) {
  const Token* name = written_name_at(*source_, file, offset);
  if (name == nullptr && offset > 0) name = written_name_at(*source_, file, offset - 1);
  if (name == nullptr) return {};
  Meaning meaning{.name = name->text};
  bool is_kept = false;
  // A macro can use its argument many times, and each time it may mean something else.
  for (TokenIndex at = 0; at < source_->tokens.size(); ++at) {
    if (token(at).range != name->range || token(at).from_macro) continue;
    is_kept = true;
    for (const SourceRange& range : resolve(at)) {
      if (range) add_unique(meaning.definitions, range);
    }
  }
  if (is_kept) return meaning;
  meaning.is_macro = true;
  for (const MacroUse& use : macro_uses(*source_, name->text)) {
    if (use.name == name->range) add_unique(meaning.definitions, use.definition);
  }
  return meaning;
}

NameIndex::Ranges NameIndex::resolve(TokenIndex at) {
  const Token& name = token(at);
  const auto [begin, end] = by_place_.equal_range({name.range.file, name.range.begin});
  const auto is_this = [&](const auto& entry) { return definitions_.all[entry.second].name == name.text; };
  if (std::any_of(begin, end, is_this)) return {name.range};

  const Function* function = function_at(at);
  const std::string scope = function != nullptr ? function->scope : scope_at(at);
  if (token(at - 1).is(".")) {
    if (const TypeRef owner = struct_ending_at(at - 2)) return member_of(*owner, at);
    // Slang also reaches into a type or a namespace with a dot.
    if (source_->options().language != Language::slang || access_path_to(*source_, at - 2)) return {};
  }
  std::string qualified{name.text};
  TokenIndex first = at;
  for (; is_one_of(token(first - 1).text, {"::", "."}) && token(first - 2).is_name() &&
         !token(first - 2).is("return");
       first -= 2)
    qualified = fmt::format("{}::{}", token(first - 2).text, qualified);
  if (token(first - 1).is(".")) return {};
  if (token(first - 1).is("::")) qualified.insert(0, "::");

  if (function != nullptr) {
    const Locals& locals = locals_.try_emplace(function, *source_, *function).first->second;
    if (const Local* local = locals.find(qualified, at)) return {token(local->scope.begin).range};
  }
  if (is_label(at, function) || (is_being_declared(at, scope) && !token(at + 1).is("("))) return {};
  const TypeRef self = scope.empty() ? nullptr : source_->symbols.type(scope.substr(0, scope.size() - 2), "");
  if (self && first == at) {
    if (Ranges inherited = member_of(*self, at); !inherited.empty()) return inherited;
  }
  return look_up(qualified, scope, at);
}

NameIndex::Ranges NameIndex::member_of(const Type& owner, TokenIndex at) const {
  if (const Field* field = owner.find_field(token(at).text)) return {field->name_range};
  // Its name lacks its namespace and may have template arguments, so its declaration is found by place.
  const auto [begin, end] = by_place_.equal_range({owner.name_range.file, owner.name_range.begin});
  for (const auto& entry : std::ranges::subrange{begin, end}) {
    const Definition& declared = definitions_.all[entry.second];
    Ranges found = look_up(fmt::format("::{}{}::{}", declared.scope, declared.name, token(at).text), "", at);
    if (!found.empty()) return found;
  }
  for (const Field& base : owner.fields | std::views::filter(&Field::is_base)) {
    if (Ranges found = member_of(*base.type, at); !found.empty()) return found;
  }
  return {};
}

NameIndex::Ranges NameIndex::look_up(const std::string& name, const std::string& scope, TokenIndex at) const {
  const std::vector<std::size_t>* candidates = source_->symbols.find(by_name_, name, scope);
  if (candidates == nullptr) return {};
  const std::optional<TokenIndex> close =
      token(at + 1).is("(") ? source_->brackets.partner(at + 1) : std::nullopt;
  Ranges all;
  Ranges fitting;
  for (const std::size_t index : *candidates) {
    const Definition& each = definitions_.all[index];
    // A variable called `length` does not hide the built-in function.
    if (close && (each.kind == DefinitionKind::field || each.kind == DefinitionKind::variable)) continue;
    all.push_back(each.name_range);
    if (close && each.function != nullptr &&
        takes(*source_, *each.function, source_->list_items({at + 2, *close}, true).size()))
      fitting.push_back(each.name_range);
  }
  return fitting.empty() ? all : fitting;
}

/// `binding` in `layout(binding = 0)`, or a semantic.
bool NameIndex::is_label(TokenIndex at, const Function* function) const {
  if (function != nullptr && function->body.contains(at)) return false;
  if (token(at - 1).is(":")) {
    // A colon also comes before a base, before a type in Slang, and in a conditional expression.
    const auto initializes = [at](const Variable& each) { return each.initializer.contains(at); };
    return !source_->symbols.type(token(at).text, scope_at(at)) && !token(at + 1).is("::") &&
           std::ranges::none_of(source_->variables, initializes);
  }
  if (!is_one_of(token(at - 1).text, {"(", ","})) return false;
  TokenIndex open = at - 1;
  while (!is_one_of(token(open).text, {"(", ";", "{", ""}))
    open = std::min(open, source_->brackets.partner(open).value_or(open)) - 1;
  return is_one_of(token(open - 1).text, {"layout", "register", "packoffset"});
}

/// As a parameter of a prototype is.
bool NameIndex::is_being_declared(TokenIndex at, const std::string& scope) const {
  return token(at - 1).is_name() && source_->symbols.type(token(at - 1).text, scope) && !token(at + 1).is("::");
}

TypeRef NameIndex::struct_ending_at(TokenIndex last) const {
  const std::optional<AccessPath> path = access_path_to(*source_, last);
  if (!path) return nullptr;
  TypeRef owner = struct_behind(*source_, path->root_type);
  for (const AccessStep& step : path->steps) {
    if (step.is_index) continue;
    const Field* field = owner ? owner->find_field(step.text) : nullptr;
    owner = field != nullptr ? struct_behind(*source_, field->type) : nullptr;
  }
  return owner;
}

const Function* NameIndex::function_at(TokenIndex at) const {
  const auto found = std::ranges::find_if(source_->functions, [at](const Function& each) {
    return each.parameters.contains(at) || each.body.contains(at);
  });
  return found == source_->functions.end() ? nullptr : &*found;
}

std::string NameIndex::scope_at(TokenIndex at) const {
  for (const ScopeRange& each : definitions_.scopes | std::views::reverse) {
    if (each.tokens.contains(at)) return each.scope;
  }
  return {};
}

}  // namespace core
