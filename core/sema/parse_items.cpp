// The loop over declarations, recovery from what cannot be read, and declarations that start with a keyword.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/parser.hpp"

namespace core {

namespace {

/// Empty when they are a macro's arguments, which are not written as a declaration is.
SourceRange specifiers_range(const Token& first, const Token& last, const Token& name) {
  const SourceFile* file = name.range.file;
  const bool is_in_order = first.range.file == file && last.range.file == file &&
                           first.range.begin <= last.range.begin && last.range.end <= name.range.begin;
  const bool is_plain =
      is_in_order && !SourceRange{file, last.range.end, name.range.begin}.text().contains(',');
  return is_plain ? covering(first.range, last.range) : SourceRange{};
}

}  // namespace

Parser::Excursion::Excursion(Parser& parser, TokenRange range, std::string scope)
    : parser_(&parser),
      nested_(parser.depth_, parser.out_->token(range.begin).range),
      resume_{std::exchange(parser.at_, range.begin), std::exchange(parser.end_, range.end)},
      scope_(std::exchange(parser.scope_, std::move(scope))) {}

Parser::Excursion::~Excursion() {
  parser_->at_ = resume_.begin;
  parser_->end_ = resume_.end;
  parser_->scope_ = std::move(scope_);
}

void Parser::parse(TokenRange module) {
  parse_items(module, "", nullptr);
  find_code_uses(*out_, module);
}

bool Parser::accept(std::string_view text) {
  if (!peek().is(text)) return false;
  ++at_;
  return true;
}

/// The inside of the bracketed group that comes next.
std::optional<TokenRange> Parser::take_group(std::string_view opener) {
  if (!peek().is(opener)) return std::nullopt;
  const std::optional<TokenIndex> after =
      opener == "<" ? out_->after_angle_list(at_)
                    : out_->brackets.partner(at_).transform([](TokenIndex closer) { return closer + 1; });
  if (!after || *after > end_) return std::nullopt;
  return TokenRange{std::exchange(at_, *after) + 1, *after - 1};
}

std::optional<std::string> Parser::take_qualified_name() {
  std::string name = accept("::") ? "::" : "";
  while (peek().is_name()) {
    name += peek().text;
    ++at_;
    if (!accept("::") && !(is_slang() && peek(1).is_name() && accept("."))) return name;
    name += "::";
  }
  return std::nullopt;
}

bool Parser::is_doubtful(TokenRange tokens) const {
  return std::ranges::any_of(out_->tokens_in(tokens), &Token::follows_doubt);
}

std::optional<Constant> Parser::evaluate(TokenRange expression) const {
  if (is_doubtful(expression)) return std::nullopt;
  return core::evaluate(out_->tokens_in(expression), symbols().constant_scope(scope_));
}

std::optional<Constant> Parser::evaluate_specialized(TokenRange expression) const {
  if (is_doubtful(expression)) return std::nullopt;
  return core::evaluate(out_->tokens_in(expression), symbols().specialized_scope(scope_));
}

void Parser::parse_items(TokenRange range, std::string scope, Owner* owner) {
  const Excursion inside{*this, range, std::move(scope)};
  const auto note_doubt = [&](TokenRange tokens) {
    if (owner == nullptr || !is_doubtful(tokens)) return;
    owner->doubt = "it depends on a macro, a condition or an include that cannot be resolved";
  };
  while (!at_end()) {
    const TokenIndex start = at_;
    TokenIndex head_end = start;
    while (head_end + 1 < end_ && !is_one_of(out_->token(head_end).text, {";", "{"})) ++head_end;
    out_->sources.budget.spend((head_end - start) / 8, peek().range);
    note_doubt({start, head_end + 1});
    if (!parse_item(owner)) skip_unreadable(start, owner);
  }
  note_doubt({range.end, std::min(range.end + 1, out_->tokens.size())});
}

/// Skips past a `;` or a block, or up to the next line that is not a continuation.
void Parser::skip_unreadable(TokenIndex start, Owner* owner) {
  const Token& first = out_->token(start);
  for (at_ = start; !at_end();) {
    const bool ends_statement = peek().is(";") || peek().is("{");
    at_ = std::min(out_->brackets.after(at_), end_);
    if (ends_statement || (peek().starts_line && peek().indent <= first.indent && !peek().is("{"))) break;
  }
  const bool finished = previous().is(";");
  if (!finished && !in_instance_) out_->unfinished.push_back({start, at_});

  const std::string reason =
      fmt::format("the declaration on line {} cannot be read", first.range.file->line_of(first.range.begin));
  if (owner != nullptr) {
    owner->doubt = reason;
  } else if (finished && out_->doubt.empty()) {
    out_->doubt = reason;
  }
}

bool Parser::parse_item(Owner* owner) {
  if (accept(";")) return true;
  const Token& first = peek();
  std::optional<Qualifiers> qualifiers = parse_qualifiers();
  if (!qualifiers) return false;

  if (is_glsl()) {
    if (peek().is("precision") || peek().is("spirv_execution_mode")) return skip_statement();
    if (accept(";")) {
      set_glsl_defaults(*qualifiers);
      return true;
    }
    const bool qualified =
        owner == nullptr && !qualifiers->all.empty() && peek().is_name() && !peek().is("struct");
    if (qualified && peek(1).is("{")) return parse_glsl_block(std::move(*qualifiers));
    // A forward declaration of a buffer reference, or a new qualifier for a built-in variable.
    if (qualified && peek(1).is(";")) {
      const std::string name{peek().text};
      if (qualifiers->has("buffer_reference")) {
        symbols().types[name] = make_type({.kind = TypeKind::pointer, .name = name, .pointee = name});
      }
      return skip_statement();
    }
  } else if (const std::optional<bool> parsed = parse_keyword_item(*qualifiers, owner)) {
    return *parsed;
  }

  const bool defines_type = is_one_of(peek().text, {"struct", "class", "enum", "interface"});
  const TypeRef type = parse_type(*qualifiers);
  if (!type) return false;
  for (TokenIndex at = at_ - 1; may_follow_type(out_->token(at).text); --at)
    qualifiers->all.push_back({.name = std::string{out_->token(at).text}});
  if (defines_type) {
    if (accept(";")) return true;
    const bool has_declarator = peek().is_name() && is_one_of(peek(1).text, {";", ",", "[", "=", ":"});
    if (previous().is("}") && !has_declarator) return is_slang() || end_statement();
  }
  return parse_declarators(*qualifiers, type,
                           defines_type ? SourceRange{} : specifiers_range(first, previous(), peek()), owner);
}

/// Empty when the next word is no such keyword.
std::optional<bool> Parser::parse_keyword_item(const Qualifiers& qualifiers, Owner* owner) {
  if (peek().is("cbuffer") || peek().is("tbuffer")) return parse_constant_buffer(qualifiers);
  if (accept("namespace")) return parse_namespace(owner);
  if (accept("typedef")) return parse_typedef();
  if (accept("using")) return parse_alias();
  if (accept("template")) return parse_template();
  if (is_one_of(peek().text, {"static_assert", "_Static_assert"})) return skip_statement();
  if (peek().is("operator")) return parse_function(qualifiers, make_unknown("operator", {}));
  if (is_slang()) return parse_slang_item(qualifiers, owner);
  return owner == nullptr && at_effect_item() ? std::optional{skip_effect_item()} : std::nullopt;
}

std::optional<bool> Parser::parse_slang_item(const Qualifiers& qualifiers, Owner* owner) {
  if (is_one_of(peek().text,
                {"import", "__include", "module", "implementing", "associatedtype", "type_param"})) {
    return skip_statement();
  }
  if (accept("typealias")) return parse_alias();
  if (accept("__generic")) return take_group("<") && parse_item(owner);
  if ((peek().is("var") || peek().is("let")) && peek(1).is_name())
    return parse_slang_variable(qualifiers, owner);
  if (accept("func") || is_one_of(peek().text, {"__init", "__subscript"})) {
    return parse_function(qualifiers, make_unknown("void", {}));
  }
  if (!peek(1).is_name() && !peek(1).is("<")) return std::nullopt;
  if (accept("property")) return parse_property();
  if (!accept("extension")) return std::nullopt;

  // It adds no field, but it holds bodies.
  const std::string scope = scope_ + std::string{peek().text} + "::";
  while (!at_end() && !peek().is("{") && !peek().is(";")) ++at_;
  const std::optional<TokenRange> inside = take_group("{");
  if (!inside) return accept(";");
  Owner unused;
  parse_items(*inside, scope, &unused);
  return true;
}

/// `property T name {` or `property name : T {`. Each accessor is a function without a name.
bool Parser::parse_property() {
  if (peek(1).is(":")) at_ += 2;
  const TypeRef type = parse_type({});
  while (!at_end() && !peek().is("{") && !peek().is(";")) ++at_;
  const std::optional<TokenRange> inside = take_group("{");
  if (!inside) return accept(";");
  for (TokenIndex at = inside->begin; type && at < inside->end; at = out_->brackets.after(at)) {
    if (out_->token(at).is("{") && !in_instance_)
      out_->functions.push_back({.scope = scope_, .result = type, .body = {at, out_->brackets.after(at)}});
  }
  return true;
}

bool Parser::parse_namespace(Owner* owner) {
  const std::optional<std::string> name = peek().is("{") ? std::nullopt : take_qualified_name();
  const std::optional<TokenRange> inside = take_group("{");
  if (inside) parse_items(*inside, name ? scope_ + *name + "::" : scope_, owner);
  return inside.has_value();
}

/// After `using` or `typealias`.
bool Parser::parse_alias() {
  const bool whole_namespace = accept("namespace");
  const std::optional<std::string> name = take_qualified_name();
  if (!name) return false;
  if (take_group("<")) return skip_statement();
  if (accept("=")) {
    const std::optional<Qualifiers> qualifiers = parse_qualifiers();
    const TypeRef type = qualifiers ? parse_type(*qualifiers) : nullptr;
    if (!type) return false;
    symbols().types[scope_ + *name] = type;
  } else if (const TypeRef type = whole_namespace ? nullptr : symbols().type(*name, scope_)) {
    symbols().types[scope_ + std::string{unqualified(*name)}] = type;
  } else {
    add_unique(symbols().used_namespaces, scope_ + *name + "::");
    add_unique(symbols().used_namespaces, *name + "::");
  }
  return end_statement();
}

bool Parser::parse_typedef() {
  const std::optional<Qualifiers> qualifiers = parse_qualifiers();
  const TokenIndex start = at_;
  const TypeRef type = qualifiers ? parse_type(*qualifiers) : nullptr;
  if (!type) return false;
  do {
    const std::optional<Declarator> declarator = parse_declarator(type);
    if (!declarator) return false;
    Type alias = *declarator->field.type;
    const bool needs_name = alias.kind == TypeKind::structure && alias.name.empty();
    if (needs_name) {
      alias.name = declarator->field.name;
      alias.name_range = declarator->field.name_range;
    }
    TypeRef& declared = symbols().types[scope_ + declarator->field.name];
    declared = declarator->field.type;
    if (needs_name) declared = make_type(std::move(alias));

    if (is_doubtful({start, at_}))
      declared =
          make_unknown(declarator->field.name, "its typedef depends on a condition that cannot be resolved");
  } while (accept(","));
  return end_statement();
}

/// After `template`. Records a struct for later instances, and reads the rest only for its function bodies.
bool Parser::parse_template() {
  const std::optional<TokenRange> list = take_group("<");
  if (!list) return false;
  if ((peek().is("struct") || peek().is("class")) && peek(1).is_name() && !peek(2).is(";")) {
    StructTemplate& pattern = symbols().templates[scope_ + std::string{peek(1).text}];
    pattern = {.keyword = at_, .scope = scope_, .specialized = pattern.specialized || peek(2).is("<")};
    for (const TokenRange item : out_->list_items(*list, true)) {
      const Tokens tokens = out_->tokens_in(item);
      const TokenIndex equals = item.begin + (std::ranges::find(tokens, "=", &Token::text) - tokens.begin());
      pattern.parameters.push_back({std::string{out_->token(equals - 1).text}, {equals + 1, item.end}});
    }
  }
  const Nested nested{depth_, peek().range};
  const bool outer = std::exchange(in_template_, true);
  const bool is_struct = peek().is("struct") || peek().is("class");
  TokenIndex name = at_ + 1;
  while (!is_struct && name + 1 < end_ && !is_one_of(out_->token(name + 1).text, {"(", ";", "{"}))
    name = out_->after_angle_list(name + 1).value_or(name + 1);
  Owner unused;
  const bool parsed = parse_item(&unused);
  in_template_ = outer;
  if (parsed) add_template(*list, name);
  return parsed;
}

/// At the end of a template or a generic.
void Parser::add_template(TokenRange parameters, TokenIndex name) {
  if (in_instance_) return;
  TemplateDefinition definition{.name = std::string{out_->token(name).text}, .tokens = {name, at_}};
  for (const TokenRange item : out_->list_items(parameters, true)) {
    // The name comes before a default or a constraint.
    TokenIndex end = item.begin;
    while (end < item.end && !is_one_of(out_->token(end).text, {"=", ":"})) ++end;
    definition.parameters.emplace_back(out_->token(end - 1).text);
  }
  out_->code.templates.push_back(std::move(definition));
}

bool Parser::skip_statement() {
  do {
    at_ = std::min(out_->brackets.after(at_), end_);
  } while (!at_end() && !peek().is(";") && !peek().starts_line);
  return end_statement();
}

/// Takes a `;`, or does without one at the end of a line.
bool Parser::end_statement() {
  if (accept(";")) return true;
  if (!at_end() && !(peek().starts_line && (peek().is_name() || peek().is("[")))) return false;
  if (!in_instance_) out_->missing_semicolons.push_back(at_);
  return true;
}

}  // namespace core
