#include "core/ide/definitions.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/languages/language.hpp"
#include "core/sema/directives.hpp"
#include "core/sema/reader.hpp"

namespace core {
namespace {

using enum DefinitionKind;

/// The parser keeps the places of variables, fields and functions. This finds the rest by their keywords.
class Collector {
 public:
  explicit Collector(const Declarations& declarations) : source_(&declarations) {}

  Definitions run() {
    for (const Module& module : source_->modules) scan(module.tokens, "", false, 0);
    for (const Variable& each : source_->variables) add_variable(each);
    for (const Function& each : source_->functions) add_function(each);
    return std::move(found_);
  }

 private:
  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }

  /// The first token at or after `at` that is one of `ends`, outside any brackets.
  [[nodiscard]] TokenIndex find(TokenIndex at, TokenIndex limit,
                                std::initializer_list<std::string_view> ends) const {
    while (at < limit && !is_one_of(token(at).text, ends)) at = source_->brackets.after(at);
    return std::min(at, limit);
  }

  void add(Definition definition, const SourceRange& first, const SourceRange& last) {
    const SourceRange& name = definition.name_range;
    if (!name || definition.name.empty()) return;
    definition.extent = covering(name, last);
    if (first.file == name.file) definition.extent.begin = std::min(first.begin, name.begin);
    found_.all.push_back(std::move(definition));
  }

  void add_named(DefinitionKind kind, TokenIndex name, const std::string& scope, TokenIndex first,
                 TokenIndex last) {
    if (!token(name).is_name()) return;
    add({kind, std::string{token(name).text}, scope, token(name).range}, token(first).range, token(last).range);
  }

  void add_fields(const Type& type, const std::string& scope) {
    for (const Field& each : type.fields) {
      if (!each.is_base)
        add({field, each.name, scope, each.name_range, {}, each.type->name}, each.name_range, each.end);
    }
  }

  /// If the parser read the struct of this name from the place `name`.
  void add_fields_of(TokenIndex name, const std::string& scope) {
    const std::string key = scope + std::string{token(name).text};
    const auto type = source_->symbols.types.find(key);
    if (type != source_->symbols.types.end() && type->second->name_range == token(name).range)
      add_fields(*type->second, key + "::");
  }

  void scan(TokenRange range, const std::string& scope, bool is_struct, std::size_t depth) {
    if (depth > limits::nesting) return;
    const bool is_glsl = source_->options().language == Language::glsl;
    for (TokenIndex at = range.begin; at < range.end;) {
      const std::string_view word = token(at).text;
      if (word == "struct" || (!is_glsl && is_one_of(word, {"class", "interface", "namespace", "extension"}))) {
        at = scan_braced(at, range.end, scope, depth);
      } else if (!is_glsl && word == "enum") {
        at = scan_enumeration(at, range.end, scope);
      } else {
        if (!is_glsl) scan_statement(at, range.end, scope, is_struct);
        // The `class` in `template <class T>` declares nothing here.
        at = (word == "template" ? source_->after_angle_list(at + 1) : std::nullopt)
                 .value_or(source_->brackets.after(at));
      }
    }
  }

  void scan_statement(TokenIndex at, TokenIndex limit, const std::string& scope, bool is_struct) {
    const std::string_view word = token(at).text;
    if (is_one_of(word, {"using", "typealias"}) && token(at + 2).is("=")) {
      add_named(alias, at + 1, scope, at, find(at, limit, {";"}));
    } else if (word == "typedef") {
      const TokenIndex name = find(at, limit, {";", "["}) - 1;
      add_named(alias, name, scope, at, find(at, limit, {";"}));
      add_fields_of(name, scope);
    } else if (word == "static" && is_struct) {
      const TokenIndex after_name = find(at, limit, {";", "=", "[", "(", "{"});
      if (!is_one_of(token(after_name).text, {"(", "{"}))
        add_named(constant, after_name - 1, scope, at, find(at, limit, {";"}));
    }
  }

  /// At the keyword. Gives where to go on.
  TokenIndex scan_braced(TokenIndex keyword, TokenIndex limit, const std::string& scope, std::size_t depth) {
    TokenIndex name = keyword + 1;
    while (token(name).is("[")) name = source_->brackets.after(name);
    const TokenIndex open = find(name, limit, {"{", ";", "("});
    if (open == limit || !token(open).is("{")) return keyword + 1;
    const TokenIndex close = source_->brackets.after(open) - 1;
    const bool is_namespace = token(keyword).is("namespace");
    std::string outer = scope;
    for (; is_namespace && is_one_of(token(name + 1).text, {"::", "."}); name += 2)
      outer += fmt::format("{}::", token(name).text);
    if (is_namespace) {
      add_named(name_space, name, outer, keyword, close);
    } else if (!token(keyword).is("extension")) {
      add_named(token(keyword).is("interface") ? interface : structure, name, outer, keyword, close);
      add_fields_of(name, outer);
    }
    const std::string inner = token(name).is_name() ? fmt::format("{}{}::", outer, token(name).text) : outer;
    found_.scopes.push_back({{open + 1, close}, inner});
    scan({open + 1, close}, inner, !is_namespace, depth + 1);
    return close + 1;
  }

  TokenIndex scan_enumeration(TokenIndex keyword, TokenIndex limit, const std::string& scope) {
    const bool is_scoped = is_one_of(token(keyword + 1).text, {"class", "struct"});
    const TokenIndex name = keyword + (is_scoped ? 2 : 1);
    const TokenIndex open = find(name, limit, {"{", ";", "("});
    if (open == limit || !token(open).is("{")) return name;
    const TokenIndex close = source_->brackets.after(open) - 1;
    add_named(enumeration, name, scope, keyword, close);
    const std::string inner = token(name).is_name() ? fmt::format("{}{}::", scope, token(name).text) : scope;
    found_.scopes.push_back({{open + 1, close}, inner});
    for (const TokenRange item : source_->list_items({open + 1, close})) {
      if (!item.empty()) add_named(enumerator, item.begin, inner, item.begin, item.end - 1);
    }
    return close + 1;
  }

  void add_variable(const Variable& declared) {
    const Field& own = declared.field;
    if (declared.is_block) {
      const Type& type = *without_arrays(own.type);
      const bool is_type = declared.qualifiers.has("buffer_reference");
      add({is_type ? structure : block, type.name, declared.scope, type.name_range}, type.name_range, type.end);
      const bool is_open = declared.members_are_global && !is_type;
      add_fields(type, is_open ? declared.scope : fmt::format("{}{}::", declared.scope, type.name));
      if (declared.members_are_global) return;
    }
    add({declared.qualifiers.has("const") ? constant : variable,
         own.name,
         declared.scope,
         own.name_range,
         {},
         own.type->name},
        own.name_range, own.end);
  }

  void add_function(const Function& declared) {
    const std::string& scope = declared.scope;
    const bool is_method = !scope.empty() && source_->symbols.types.contains(scope.substr(0, scope.size() - 2));
    add({is_method ? method : function,
         declared.name,
         scope,
         declared.name_range,
         {},
         fmt::format("({})", spell(source_->tokens_in(declared.parameters))),
         &declared},
        declared.name_range, token(declared.body.end - 1).range);
  }

  const Declarations* source_;
  Definitions found_;
};

}  // namespace

Definitions definitions_of(const Declarations& declarations) { return Collector{declarations}.run(); }

std::vector<Definition> outline_of(const Declarations& declarations, const SourceFile& file) {
  std::vector<Definition> outline = definitions_of(declarations).all;
  std::erase_if(outline, [&file](const Definition& each) { return each.name_range.file != &file; });
  const std::vector<LineSpan> inactive = inactive_lines(declarations, file);
  for (Tokens rest = written_tokens(declarations, file); !rest.empty();) {
    const Tokens line = first_line(rest);
    rest = rest.subspan(line.size());
    if (directive_of(line) != "define" || line.size() < 3) continue;
    const std::uint32_t number = file.line_of(line.front().range.begin);
    const auto span = std::ranges::lower_bound(inactive, number, {}, &LineSpan::last);
    if (span != inactive.end() && span->first <= number) continue;
    outline.push_back(
        {macro, std::string{line[2].text}, "", line[2].range, covering(line.front().range, line.back().range)});
  }
  std::ranges::stable_sort(outline, {}, [](const Definition& each) {
    return std::pair{each.extent.begin, -std::int64_t{each.extent.end}};
  });
  // A header that is included twice declares everything twice.
  const auto repeats = std::ranges::unique(
      outline, {}, [](const Definition& each) { return std::tie(each.name_range, each.name); });
  outline.erase(repeats.begin(), repeats.end());
  return outline;
}

std::vector<Definition> outline_alone(const SourceFile& file, Language language, FileRef& copy) {
  // Its folder does not exist, so no include is found beside it.
  copy = std::make_shared<SourceFile>("/unsaved/alone", file.text());
  FileStore files;
  TokenCache tokens;
  const auto declarations = read_shader(copy, read_options_for(language), IncludeLookup{files, {}}, tokens);
  std::vector<Definition> outline = outline_of(*declarations, *copy);
  for (Definition& each : outline) each.function = nullptr;
  return outline;
}

}  // namespace core
