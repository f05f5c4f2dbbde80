#include "core/sema/skeleton.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {
namespace {

/// The skeleton has a line for each token, so that an error's line tells its place. Only the halves of `>>`,
/// which the lexer splits, share one.
bool continues_line(const Token& token) { return token.is(">") && !token.after_space; }

}  // namespace

Skeleton::Skeleton(const Declarations& declarations)
    : source_(&declarations), dropped_(declarations.tokens.size()) {
  for (const Function& function : declarations.functions)
    drop({function.body.begin + 1, function.body.end - 1});
  for (const TokenRange range : declarations.unfinished) drop(range);
  // Slang checks a marked entry point as it loads the module, and an error there would lose every layout.
  for (TokenIndex at = 0; at < declarations.tokens.size(); ++at) {
    const bool marks_entry =
        declarations.token(at).is("[") && is_one_of(declarations.token(at + 1).text, {"shader", "numthreads"});
    const TokenIndex first = declarations.token(at - 1).is("[") ? at - 1 : at;
    if (marks_entry && declarations.token(at + 2).is("(")) drop({first, declarations.brackets.after(first)});
  }
}

void Skeleton::drop(TokenRange range) {
  for (TokenIndex at = range.begin; at < range.end; ++at) dropped_[at] = true;
}

std::vector<FileText> Skeleton::files() const {
  std::vector<bool> lacks_semicolon(source_->tokens.size());
  for (const TokenIndex next : source_->missing_semicolons) lacks_semicolon[next - 1] = true;

  std::vector<FileText> files;
  for (const Module& module : source_->modules) {
    std::string text;
    for (TokenIndex at = module.tokens.begin; at < module.tokens.end; ++at) {
      if (dropped_[at]) continue;
      if (!continues_line(source_->tokens[at])) text += '\n';
      text.append(source_->tokens[at].text).append(lacks_semicolon[at] ? ";" : "");
    }
    files.push_back({module.file->path(), std::move(text)});
  }
  return files;
}

bool Skeleton::drop_causes_of(const std::vector<CompilerMessage>& messages) {
  std::vector<TokenRange> causes;
  for (const CompilerMessage& message : messages) {
    const std::optional<TokenIndex> at =
        message.kind == ProblemKind::warning ? std::nullopt : token_at(message);
    if (const TokenRange cause = at ? removable_around(*at) : TokenRange{}; !cause.empty())
      causes.push_back(cause);
  }
  for (const TokenRange cause : causes) drop(cause);
  return !causes.empty();
}

std::optional<TokenIndex> Skeleton::token_at(const CompilerMessage& message) const {
  const auto module =
      std::ranges::find(source_->modules, message.path, [](const Module& each) { return each.file->path(); });
  if (module == source_->modules.end()) return std::nullopt;
  std::uint32_t line = 1;
  for (TokenIndex at = module->tokens.begin; at < module->tokens.end; ++at) {
    if (!dropped_[at] && !continues_line(source_->tokens[at]) && ++line == message.line) return at;
  }
  return std::nullopt;
}

TokenRange Skeleton::removable_around(TokenIndex at) const {
  const TokenRange declaration = declaration_around(at);
  if (takes_no_room(declaration)) return declaration;
  for (TokenIndex equals = declaration.begin; equals <= at; equals = source_->brackets.after(equals)) {
    // The initializer alone, unless it gives a length or a type, or other variables follow it.
    const bool is_plain = source_->token(equals).is("=") && source_->token(equals - 1).is_name() &&
                          !is_one_of(source_->token(equals - 2).text, {"var", "let"});
    if (is_plain && source_->list_items({equals, declaration.end}).size() == 1)
      return {equals, declaration.end - 1};
  }
  // A field cannot go alone. Its struct can, since whatever holds that struct is then an error too.
  TokenIndex first = declaration.begin;
  while (first > 0 && !source_->token(first - 1).is("{"))
    first = std::min(source_->brackets.partner(first - 1).value_or(first), first - 1);
  const TokenRange owner = first >= 2 ? declaration_around(first - 2) : TokenRange{};
  return std::ranges::contains(source_->tokens_in({owner.begin, std::min(first, owner.end)}), "struct",
                               &Token::text)
             ? owner
             : TokenRange{};
}

/// The innermost one: up to its `;`, or to the end of its body.
TokenRange Skeleton::declaration_around(TokenIndex at) const {
  const auto is_in = [at](TokenRange range) { return range.contains(at); };

  for (const Function& function : source_->functions) {
    if (is_in(function.body)) at = function.body.begin - 1;
  }
  const TokenRange module = std::ranges::find_if(source_->modules, is_in, &Module::tokens)->tokens;
  TokenRange range{at, at};
  const auto opens_list = [this](TokenIndex brace) {
    return source_->token(brace).is("{") && is_one_of(source_->token(brace - 1).text, {"=", ",", "{"});
  };
  for (; range.begin > module.begin; --range.begin) {
    const TokenIndex before = range.begin - 1;
    const bool is_in_list = opens_list(std::min(source_->brackets.partner(before).value_or(before), before));
    if (!is_in_list && is_one_of(source_->token(before).text, {";", "{", "}"})) break;
  }
  range.end = range.begin;
  for (bool has_ended = false; !has_ended && range.end < module.end;
       range.end = source_->brackets.after(range.end))
    has_ended =
        source_->token(range.end).is(";") || (source_->token(range.end).is("{") && !opens_list(range.end));
  return range;
}

bool Skeleton::takes_no_room(TokenRange declaration) const {
  for (TokenIndex at = declaration.begin; at < declaration.end; at = source_->brackets.after(at)) {
    const std::string_view word = source_->token(at).text;
    if (is_one_of(word,
                  {"import", "static", "groupshared", "typedef", "typealias", "extension", "property", "("}))
      return true;
    if (is_one_of(word, {"struct", "cbuffer", "interface", "layout", "=", ":"})) return false;
  }
  return false;
}

}  // namespace core
