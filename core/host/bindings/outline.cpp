#include "core/host/bindings/outline.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace core::flow {
namespace {

std::string_view text_between(Tokens tokens) {
  return tokens.empty() ? "" : covering(tokens.front().range, tokens.back().range).text();
}

/// A semicolon may be missing, as it is after a macro that brings its own.
bool is_well_formed(HostNode root) {
  bool is_sound = true;
  root.walk([&is_sound](const HostNode& node) {
    if (!node.has_error()) return false;
    const auto is_missing = [](const HostNode& child) { return child.text().empty() && child.kind() != ";"; };
    is_sound = is_sound && node.kind() != "ERROR" && std::ranges::none_of(node.all_children(), is_missing);
    return is_sound;
  });
  return is_sound;
}

Macro macro_in(Tokens line) {
  Macro macro{.name = line[2].text, .body = line.subspan(3)};
  if (macro.body.empty() || !macro.body.front().is("(") || macro.body.front().after_space) return macro;
  macro.parameters.emplace();
  for (bool is_closed = false; !is_closed && !macro.body.empty(); macro.body = macro.body.subspan(1)) {
    if (macro.body.front().is_name()) macro.parameters->push_back(macro.body.front().text);
    is_closed = macro.body.front().is(")");
  }
  return macro;
}

class OutlineReader {
 public:
  explicit OutlineReader(const HostFile& file) : file_(&file) {}

  Outline read() && {
    outline_.lexed = lex_file(file_->source);
    scan(outline_.lexed->tokens);
    const std::string_view text = file_->source->text();
    std::vector<std::string_view> parts;
    std::size_t from = 0;
    for (const auto& [start, body] : bodies_) {
      parts.push_back(text.substr(from, start + 1 - from));
      from = body.size() > 1 ? body.back().range.begin : start + 1;
    }
    parts.push_back(text.substr(from));
    outline_.syntax = std::make_unique<Snippet>(*file_, "", parts, "");
    read_children(outline_.syntax->root(), {}, 0);
    for (const Tokens body : bodies_ | std::views::values)
      outline_.functions.push_back({.head = outline_.syntax.get(), .body = body});
    return std::move(outline_);
  }

 private:
  /// Finds the directives, and the braces that follow a list of parameters.
  void scan(Tokens tokens) {
    std::size_t opener = 0;
    std::size_t depth = 0;
    bool follows_parameters = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Token& token = tokens[at];
      if (token.starts_line && token.is("#")) {
        at += read_directive(tokens.subspan(at)) - 1;
      } else if (token.is("'") && at + 2 < tokens.size() && tokens[at + 2].is("'")) {
        at += 2;
      } else if (token.is("{") && (depth > 0 || follows_parameters)) {
        if (depth++ == 0) opener = at;
      } else if (token.is("}") && depth > 0) {
        if (--depth == 0) bodies_[tokens[opener].range.begin] = tokens.subspan(opener, at + 1 - opener);
        follows_parameters = false;
      } else if (!is_one_of(token.text, {"const", "noexcept", "override", "final"})) {
        follows_parameters = token.is(")");
      }
    }
    if (depth > 0) bodies_[tokens[opener].range.begin] = tokens.subspan(opener);
  }

  /// Gives the number of its tokens.
  std::size_t read_directive(Tokens rest) {
    const Tokens line{rest.begin(), std::ranges::find_if(rest.subspan(1), &Token::starts_line)};
    const std::string_view word = line.size() > 1 ? line[1].text : "";
    if (word.starts_with("if")) {
      const Tokens next = rest.subspan(line.size());
      const bool is_guard = word == "ifndef" && next.size() > 3 && next[1].is("define") &&
                            next[2].text == line.back().text && next[3].starts_line;
      open_conditions_.push_back(!is_guard);
    } else if (word == "endif" && !open_conditions_.empty()) {
      open_conditions_.pop_back();
    }
    const bool is_conditional = std::ranges::contains(open_conditions_, true);
    conditions_[line.front().range.begin] = is_conditional;
    if (word == "define" && line.size() > 2) {
      Macro macro = macro_in(line);
      macro.file = file_;
      macro.is_conditional = is_conditional;
      outline_.macros.emplace(line[2].text, std::move(macro));
    }
    return line.size();
  }

  [[nodiscard]] SourceRange range_of(HostNode node) const { return outline_.syntax->range_of(node); }

  [[nodiscard]] bool is_conditional(HostNode node) const {
    return std::prev(conditions_.upper_bound(range_of(node).begin))->second;
  }

  void read_children(HostNode parent, const Scope& scope, std::size_t depth) {
    if (depth > limits::nesting) return;
    for (const HostNode node : parent.children()) {
      const std::string_view kind = node.kind();
      if (is_one_of(kind, {"namespace_definition", "class_specifier", "struct_specifier", "union_specifier"})) {
        Scope inner = scope;
        const std::string_view name = node.field("name").text();
        inner.names.append_range(split(name, ':'));
        if (kind != "namespace_definition") inner.owner = name.empty() ? "struct" : name;
        read_children(node.field("body"), inner, depth + 1);
      } else if (kind == "enum_specifier") {
        read_enum(node, scope);
      } else if (is_one_of(kind, {"function_definition", "declaration", "field_declaration"})) {
        if (node.field("type").field("body")) read_children(node, scope, depth + 1);
        for (const HostNode declarator : node.fields("declarator")) read_declarator(node, declarator, scope);
      } else if (kind.starts_with("preproc_") ||
                 is_one_of(kind, {"ERROR", "template_declaration", "linkage_specification", "declaration_list",
                                  "type_definition"})) {
        read_children(node, scope, depth + 1);
      }
    }
  }

  void read_enum(HostNode node, Scope scope) {
    scope.names.push_back(node.field("name").text());
    Variable last{.scope = scope, .snippet = outline_.syntax.get(), .is_constant = true, .steps = -1};
    for (const HostNode each : node.field("body").children()) {
      last.is_constant = last.is_constant && each.kind() == "enumerator" && !is_conditional(each);
      last.declared.name = each.field("name").text();
      ++*last.steps;
      if (const HostNode value = each.field("value")) {
        last.declared.value = value;
        last.steps = 0;
      }
      outline_.variables.emplace(last.declared.name, last);
    }
  }

  void read_declarator(HostNode node, HostNode declarator, Scope scope) {
    const Declared declared = declared_by(node, declarator);
    if (!declared.qualifier.empty()) scope.names.push_back(scope.owner = declared.qualifier);
    if (!declared.parameters) {
      // A constructor can give a field that is not static another value.
      const bool is_fixed = declared.is_const && (declared.is_static || node.kind() == "declaration");
      if (is_fixed && !declared.value) return;
      outline_.variables.emplace(declared.name,
                                 Variable{declared, std::move(scope), outline_.syntax.get(),
                                          is_fixed && !is_conditional(node) && !node.has_error()});
      return;
    }
    if (declared.parameters.has_error()) return;
    Function function{.declared = declared,
                      .scope = std::move(scope),
                      .parameters = parameters_in(declared.parameters),
                      .head = outline_.syntax.get(),
                      .signature = node.text().substr(0, declarator.end() - node.begin()),
                      .is_virtual = node.child("virtual") || declarator.child("virtual_specifier"),
                      .is_conditional = is_conditional(node)};
    if (const HostNode body = node.field("body")) {
      const auto claimed = bodies_.extract(range_of(body).begin);
      function.body = claimed ? claimed.mapped() : tokens_of(body);
    }
    outline_.functions.push_back(std::move(function));
  }

  [[nodiscard]] Tokens tokens_of(HostNode node) const {
    const Tokens all = outline_.lexed->tokens;
    const auto start = [](const Token& token) { return token.range.begin; };
    return {std::ranges::lower_bound(all, range_of(node).begin, {}, start),
            std::ranges::lower_bound(all, range_of(node).end, {}, start)};
  }

  const HostFile* file_;
  Outline outline_;
  std::map<SourceOffset, Tokens> bodies_;                // that no function has claimed yet
  std::map<SourceOffset, bool> conditions_{{0, false}};  // whether the text from there on is under an #if
  std::vector<bool> open_conditions_;                    // false for an include guard
};

}  // namespace

Snippet::Snippet(const HostFile& file, std::string_view before, std::span<const std::string_view> parts,
                 std::string_view after)
    : file_(&file), tree_(HostLanguage::cpp, fmt::format("{}{}{}", before, join(parts, ""), after)) {
  std::size_t offset = before.size();
  for (const std::string_view part : parts) {
    starts_[static_cast<SourceOffset>(offset)] =
        static_cast<SourceOffset>(part.data() - file.source->text().data());
    offset += part.size();
  }
}

SourceOffset Snippet::in_file(SourceOffset offset) const {
  const auto next = starts_.upper_bound(offset);
  if (next == starts_.begin()) return next->second;
  return std::prev(next)->second + (offset - std::prev(next)->first);
}

SourceRange Snippet::range_of(HostNode node) const {
  return {file_->source.get(), in_file(node.begin()), in_file(node.end())};
}

Declared declared_by(HostNode declaration, HostNode declarator) {
  Declared found{.type = declaration.field("type").text(), .value = declaration.field("default_value")};
  for (const HostNode each : declaration.children()) {
    found.is_const |= is_one_of(each.text(), {"const", "constexpr"});
    found.is_static |= is_one_of(each.text(), {"static", "thread_local"});
  }
  while (declarator.kind().ends_with("_declarator")) {
    const std::string_view kind = declarator.kind();
    found.is_pointer |= kind.contains("pointer");
    found.is_reference |= kind.contains("reference");
    found.is_destructured |= kind == "structured_binding_declarator";
    if (kind == "init_declarator") found.value = declarator.field("value");
    if (kind.contains("function")) found.parameters = declarator.field("parameters");
    if (kind.contains("array")) {
      found.is_array = true;
      found.length = declarator.field("size");
    }
    const bool has_field = !kind.contains("reference") && !kind.contains("parenthesized");
    declarator = has_field ? declarator.field("declarator") : declarator.first();
  }
  for (; declarator.kind() == "qualified_identifier"; declarator = declarator.field("name"))
    found.qualifier = declarator.field("scope").text();
  found.name = declarator.text();
  return found;
}

std::vector<Declared> parameters_in(HostNode list) {
  std::vector<Declared> all;
  for (const HostNode each : list.children()) {
    if (each.text() != "void") all.push_back(declared_by(each, each.field("declarator")));
  }
  return all;
}

std::string_view Function::body_text() const { return text_between(body); }

HostNode Function::parsed_body() const {
  if (body.empty() || declared.name.empty()) return {};
  if (!syntax) syntax = std::make_unique<Snippet>(head->file(), "void f()", std::array{body_text()}, "");
  const HostNode root = syntax->root();
  return root.children().size() == 1 && is_well_formed(root) ? root.first().field("body") : HostNode{};
}

HostNode Macro::parsed_value() const {
  if (body.empty()) return {};
  if (!syntax) syntax = std::make_unique<Snippet>(*file, "int v=(", std::array{text_between(body)}, ");");
  const HostNode root = syntax->root();
  return root.has_error() ? HostNode{} : root.first().field("declarator").field("value").first();
}

Outline outline_of(const HostFile& file) { return OutlineReader{file}.read(); }

}  // namespace core::flow
