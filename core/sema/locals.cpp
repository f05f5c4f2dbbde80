#include "core/sema/locals.hpp"

#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/parser.hpp"

namespace core {
namespace {

class LocalScanner {
 public:
  LocalScanner(const Declarations& declarations, const Function& function)
      : source_(&declarations), function_(&function) {}

  std::vector<Local> run() {
    for (const TokenRange item : source_->list_items(function_->parameters, true))
      scan_parameter(item, function_->body.end);

    std::vector<TokenIndex> block_ends;
    for (TokenIndex at = function_->body.begin; at < function_->body.end; ++at) {
      const Token& before = token(at - 1);
      if (token(at).is("{")) {
        block_ends.push_back(source_->brackets.after(at));
      } else if (token(at).is("}")) {
        block_ends.pop_back();
      } else if (before.is(")") && token(at).is("=") && token(at + 1).is(">")) {
        scan_lambda(at, block_ends.back());
      } else if (before.is("(") && is_one_of(token(at - 2).text, {"for", "if", "while", "switch"})) {
        scan_statement(at, std::min(end_of_statement(source_->brackets.after(at - 1)), block_ends.back()));
      } else if (token(at).starts_line || is_one_of(before.text, {"{", "}", ";", ":"})) {
        scan_statement(at, block_ends.back());
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }

  [[nodiscard]] TokenIndex end_of_statement(TokenIndex at) const {
    for (std::size_t open_ifs = 0;; --open_ifs, ++at) {
      for (; at < function_->body.end && !is_one_of(token(at).text, {";", "{", "}"});
           at = source_->brackets.after(at))
        open_ifs += token(at).is("if") ? 1 : 0;
      at = source_->brackets.after(at);
      if (open_ifs == 0 || !token(at).is("else")) return at;
    }
  }

  /// At the `=>` of a Slang lambda, which the lexer splits in two.
  void scan_lambda(TokenIndex arrow, TokenIndex limit) {
    TokenIndex end = arrow;
    while (end < limit && !is_one_of(token(end).text, {",", ";", ")"})) end = source_->brackets.after(end);
    const TokenIndex open = source_->brackets.partner(arrow - 1).value_or(arrow);
    for (const TokenRange item : source_->list_items({open + 1, arrow - 1}, true)) scan_parameter(item, end);
  }

  void skip_qualifiers(TokenIndex& at, Local& local) const {
    const Language language = source_->options().language;
    while (token(at).is("[") || token(at).is("unsigned") ||
           (is_qualifier_keyword(token(at).text, language) &&
            (token(at + 1).is_name() || token(at + 1).is("[")))) {
      local.is_const |= token(at).is("const");
      at = source_->brackets.after(at);
    }
  }

  [[nodiscard]] std::optional<ResourceKind> resource_at(TokenIndex at) const {
    const bool may_be_type = token(at).is_name() && (token(at + 1).is_name() || token(at + 1).is("<"));
    const TypeRef type = may_be_type ? source_->symbols.type(token(at).text, function_->scope) : nullptr;
    return type && type->kind == TypeKind::resource ? std::optional{type->resource.kind} : std::nullopt;
  }

  /// Moves `at` past a type. False when none is there.
  bool take_type(TokenIndex& at, TypeRef& type, std::size_t depth = 0) const {
    if (!token(at).is_name() ||
        is_one_of(token(at).text, {"return", "else", "case", "do", "break", "continue"})) {
      return false;
    }
    std::string name{token(at++).text};
    for (; token(at).is("::") && token(at + 1).is_name(); at += 2)
      name += "::" + std::string{token(at + 1).text};
    type = source_->symbols.type(name, function_->scope);

    if (const std::optional<TokenIndex> after = source_->after_angle_list(at)) {
      std::vector<std::string> arguments;
      for (const TokenRange item : source_->list_items({at + 1, *after - 1}, true)) {
        arguments.push_back(spell(source_->tokens_in(item)));
      }
      TokenIndex first_argument = at + 1;
      if (type && type->kind == TypeKind::resource && depth == 0) {
        take_type(first_argument, type, depth + 1);
      } else if (TypeRef instance = source_->symbols.type(fmt::format("{}<{}>", name, join(arguments, ", ")),
                                                          function_->scope)) {
        type = std::move(instance);
      }
      at = *after;
    }
    while (type && (token(at).is("*") || (may_follow_type(token(at).text) && !token(at).starts_line))) ++at;
    while (type && token(at).is("[")) at = source_->brackets.after(at);
    return true;
  }

  void scan_parameter(TokenRange item, TokenIndex scope_end) {
    Local local{.is_parameter = function_->parameters.contains(item.begin),
                .last_token = token(item.end).is(",") ? item.end : item.end - 1};
    TokenIndex at = item.begin;
    skip_qualifiers(at, local);
    TokenIndex name = at;
    // Slang also writes `name : Type`.
    const bool name_first = token(at + 1).is(":");
    if (name_first) at += 2;
    local.resource = resource_at(at);
    if (!take_type(at, local.type)) return;
    if (!name_first) name = at;
    if (name >= item.end || !token(name).is_name()) return;
    local.name = token(name).text;
    local.scope = {name, scope_end};
    local.is_const = false;  // its value is the caller's
    found_.push_back(std::move(local));
  }

  void scan_statement(TokenIndex at, TokenIndex scope_end) {
    Local local;
    skip_qualifiers(at, local);
    const bool is_inferred = token(at).is("let") || token(at).is("var");
    local.resource = resource_at(at);
    if (!take_type(at, local.type)) return;
    local.is_const |= token(at - 1).is("const");

    while (token(at).is_name() &&
           (is_one_of(token(at + 1).text, {"=", ";", ",", "[", ":"}) || token(at + 1).starts_line)) {
      local.name = token(at).text;
      local.scope = {at++, scope_end};
      if (is_inferred && token(at).is(":")) take_type(++at, local.type);
      while (token(at).is("[")) at = source_->brackets.after(at);
      const TokenIndex value = token(at).is("=") ? at + 1 : at;
      if (token(at).is("=")) {
        while (at < scope_end && !is_one_of(token(at).text, {",", ";", ")", "}"}))
          at = source_->brackets.after(at);
      }
      local.initializer = {value, at};
      local.last_token = at;
      found_.push_back(local);
      if (!token(at++).is(",")) return;
    }
  }

  const Declarations* source_;
  const Function* function_;
  std::vector<Local> found_;
};

}  // namespace

Locals::Locals(const Declarations& declarations, const Function& function)
    : all_(LocalScanner{declarations, function}.run()) {}

const Local* Locals::find(std::string_view name, TokenIndex at) const {
  for (const Local& local : all_ | std::views::reverse) {
    if (local.name == name && local.scope.contains(at)) return &local;
  }
  return nullptr;
}

}  // namespace core
