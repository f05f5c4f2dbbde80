#include "core/ide/call_hierarchy.hpp"

#include <algorithm>
#include <ranges>

#include "core/sema/body.hpp"
#include "core/sema/directives.hpp"
#include "core/sema/mentions.hpp"

namespace core {
namespace {

Callable callable_of(const Unit& unit, const SymbolTable& symbols, SymbolId id) {
  const Symbol& symbol = symbols[id];
  const SourceRange name = symbol.name_token().range;
  const SourceRange whole = symbol.node.source_range();
  const bool holds_name = whole.file == name.file && whole.begin <= name.begin && name.end <= whole.end;
  return {.key = {std::string{symbol.name}, name.file->path(), name.begin,
                  unit.declarations->main_file()->path(), unit.variant},
          .signature = fmt::format("{}{}{}", symbols.prefix_of(symbol.scope), symbol.name,
                                   spell(symbol.node.child(SyntaxKind::parameters).tokens())),
          .is_method = symbols[symbol.scope].kind == ScopeKind::members,
          .name_range = name,
          .extent = holds_name ? whole : name};
}

/// The shader's own functions that `reference` may mean.
std::vector<Callable> callables_of(const Unit& unit, const Body& body, const Reference& reference) {
  // Not the body's table, which for one in a snapshot lacks the definitions that come after it.
  const SymbolTable& symbols = unit.declarations->symbols();
  std::vector<Callable> found;
  for (const SymbolId id : reference.symbols()) {
    if (body.symbols().is_own(id) || symbols.is_builtin(id) || !symbols[id].is(SymbolKind::function)) continue;
    const SymbolId defined = symbols.definition_of(id);
    const SymbolId shown = defined != SymbolId::none ? defined : symbols[id].first;
    if (symbols[shown].name_token().range) found.push_back(callable_of(unit, symbols, shown));
  }
  return found;
}

bool is_same_function(const FunctionKey& one, const FunctionKey& other) {
  return one.offset == other.offset && one.name == other.name && one.path == other.path;
}

/// Gives `visit` the caller, the callee and the place of each call in one item.
void visit_calls(const Unit& unit, ItemId item, const auto& visit) {
  const Declarations& source = *unit.declarations;
  if (!source.items[item].function) return;
  const SymbolId id = source.functions[*source.items[item].function].symbol;
  if (!source.symbols()[id].name_token().range) return;
  const Callable caller = callable_of(unit, source.symbols(), id);
  const Body& body = body_of(source, item);
  for (const Reference& reference : body.references()) {
    if (reference.is_declaration) continue;
    // A part of its body may be included from another file.
    const SourceRange site = source.token(reference.token).range;
    for (const Callable& callee : callables_of(unit, body, reference))
      visit(caller, callee, site.file == caller.name_range.file ? site : caller.name_range);
  }
}

void add_call(Calls& calls, const Callable& other, const SourceRange& site) {
  auto edge = std::ranges::find_if(
      calls.edges, [&other](const Calls::Edge& each) { return is_same_function(each.other.key, other.key); });
  if (edge == calls.edges.end()) edge = calls.edges.insert(edge, {other});
  const auto next = std::ranges::lower_bound(edge->sites, site.begin, {}, &SourceRange::begin);
  if (next == edge->sites.end() || next->begin != site.begin) edge->sites.insert(next, site);
}

void keep_files(Calls& calls, const Unit& unit) {
  for (const LexedRef& lexed : unit.declarations->sources.files) calls.files.push_back(lexed->file);
}

/// So that it may be called where its name is not written.
bool is_in_macro(std::string_view name, const FileRef& file) {
  const LexedRef lexed = lex_file(file);
  for (Tokens rest = lexed->tokens; !rest.empty();) {
    const Tokens line = first_line(rest);
    if (directive_of(line) == "define" && std::ranges::contains(line, name, &Token::text)) return true;
    rest = rest.subspan(line.size());
  }
  return false;
}

PathSet files_that_may_call(const FunctionKey& callee, FixProject& project) {
  PathSet paths = project.with_readers({callee.path});
  const PathSet mentioning = project.mentioning({callee.name});
  const bool may_be_unwritten = std::ranges::any_of(mentioning, [&](const Path& path) {
    const FileRef file = project.workspace().files().load_if_present(path);
    return file && is_in_macro(callee.name, file);
  });
  if (!may_be_unwritten) std::erase_if(paths, [&](const Path& path) { return !mentioning.contains(path); });
  paths.insert(callee.shader);
  return paths;
}

}  // namespace

std::vector<Callable> callables_at(const Unit& unit, SourceOffset cursor) {
  const Declarations& source = *unit.declarations;
  const Token* name = written_name_at(source, *unit.file, cursor);
  if (name == nullptr && cursor > 0) name = written_name_at(source, *unit.file, cursor - 1);
  for (TokenIndex at = 0; name != nullptr && at < source.tokens.size(); ++at) {
    const Token& token = source.tokens[at];
    if (!token.is(name->text) || (token.from_macro ? spelling_of(token, source) : token.range) != name->range)
      continue;
    const Body* body = body_at(source, at);
    if (const Reference* reference = body != nullptr ? body->reference_at(at) : nullptr)
      return callables_of(unit, *body, *reference);
  }
  return {};
}

Result<Calls> incoming_calls(const FunctionKey& callee, FixProject& project, UserSettings user,
                             const std::stop_token& stop) {
  user.variant = callee.variant;
  const Result<std::vector<Unit>> origin = project.workspace().read(callee.shader, user);
  if (!origin) return std::unexpected(origin.error());
  project.open(origin->front(), std::move(user), std::nullopt, stop);
  Calls calls;
  const auto look_in = [&](const Reading& reading) -> Result<void> {
    for (const Unit& unit : reading.units) {
      const Declarations& source = *unit.declarations;
      keep_files(calls, unit);
      for (const ItemId item :
           items_mentioning(source, [&](TokenIndex at) { return source.token(at).is(callee.name); })) {
        visit_calls(unit, item, [&](const Callable& caller, const Callable& called, const SourceRange& site) {
          if (is_same_function(called.key, callee)) add_call(calls, caller, site);
        });
      }
    }
    return {};
  };
  return project.visit(files_that_may_call(callee, project), look_in).transform([&] {
    std::ranges::sort(calls.edges, {}, [](const Calls::Edge& each) {
      return std::tie(each.other.key.path, each.other.key.offset);
    });
    return std::move(calls);
  });
}

Result<Calls> outgoing_calls(const FunctionKey& caller, Workspace& workspace, UserSettings user) {
  user.variant = caller.variant;
  return workspace.read(caller.shader, user).transform([&caller](const std::vector<Unit>& units) {
    Calls calls;
    for (const Unit& unit : units) {
      keep_files(calls, unit);
      for (const Function& function : unit.declarations->functions) {
        if (unit.declarations->symbols()[function.symbol].name != caller.name) continue;
        visit_calls(unit, function.item,
                    [&](const Callable& from, const Callable& callee, const SourceRange& site) {
                      if (is_same_function(from.key, caller)) add_call(calls, callee, site);
                    });
      }
    }
    return calls;
  });
}

}  // namespace core
