// What follows a type: variables, members and functions.
#include "core/base/text.hpp"
#include "core/syntax/parser.hpp"

namespace core {

/// After the qualifiers.
bool Parser::parse_typed_item(const Mark& from) {
  const bool defines_type = is_one_of(peek().text, {"struct", "class", "enum", "interface"});
  if (!parse_type()) return false;
  if (defines_type) {
    if (accept(";")) return finish(from, variables);
    const bool has_declarator = peek().is_name() && is_one_of(peek(1).text, {";", ",", "[", "=", ":"});
    if (previous().is("}") && !has_declarator) {
      const bool has_ended = !grammar().ends_types_with_semicolon || end_statement();
      return finish(from, variables) && has_ended;
    }
  }
  return at_function_name() ? parse_function(from) : parse_declarators(from, variables);
}

bool Parser::at_function_name() const {
  if (peek().is("(") && peek(1).is_name() && peek(2).is(")") && peek(3).is("("))
    return grammar().has_cpp_declarations && !grammar().has_generics && follows_type();
  if (!peek().is_name()) return false;
  const TokenIndex after = stream().after_angle_list(at_ + 1).value_or(at_ + 1);
  return peek().is("operator") || is_one_of(token(after).text, {"(", "::"});
}

/// When it fails, it leaves a node of the declarators that are whole.
bool Parser::parse_declarators(const Mark& from, SyntaxKind kind) {
  const SyntaxNode type_name = last_name_of(name_in({tree_.get(), pending_.back()}));
  const bool is_resource = !in_body_ && class_of(type_name.token().text) == NameClass::resource_type;
  while (true) {
    const Mark next = mark();
    if (parse_declarator(is_resource)) {
      const TokenIndex own = tree_->nodes_[pending_.back()].token;
      if (kind == type_definition) note_name(own, NameClass::type);
      if (kind == variables) in_scope_.add(token(own).text, Denotes::value);
      if (accept(",")) continue;
      if (end_statement()) return finish(from, kind);
    }
    rewind(next);
    finish(from, kind);
    return false;
  }
}

/// `float (a) = 1;` declares `a`, as in C++. Macros that put their parameters in parentheses give this.
bool Parser::has_name_in_parentheses(TokenIndex at) const {
  if (!grammar().has_cpp_declarations || grammar().has_generics || !token(at).is("(") ||
      !stream().brackets.partner(at))
    return false;
  const TokenIndex end = stream().brackets.after(at);
  while (token(at).is("(")) ++at;
  if (!token(at++).is_name()) return false;
  while (token(at).is("[") || (at < end && token(at).is(")"))) at = stream().brackets.after(at);
  return at >= end && (at == end_ || is_one_of(token(at).text, {"=", ";", ",", ":"}));
}

/// After any other word, parentheses more likely belong to a macro that is not defined.
bool Parser::follows_type() const { return !previous().is_name() || names_type(previous().text); }

/// With its dimensions. It gives the name.
TokenIndex Parser::parse_name_in_parentheses() {
  const TokenIndex end = stream().brackets.after(at_);
  while (accept("(")) {
  }
  const TokenIndex own = at_++;
  while (at_ < end && parse_dimensions() && accept(")")) {
  }
  return own;
}

/// The state of a sampler or a texture is in braces, right after its name.
bool Parser::parse_declarator(bool may_have_state) {
  const Mark from = mark();
  const bool is_in_parentheses = has_name_in_parentheses(at_) && follows_type();
  const bool has_name = is_in_parentheses || peek().is_name();
  // A bit-field needs no name.
  const bool has_width =
      peek().is(":") && (peek(1).kind == TokenKind::number || !peek(2).is("(")) && in_record_;
  if (!has_name && !(has_width && grammar().has_annotations)) return false;
  TokenIndex own = SyntaxNode::absent;
  if (has_name) own = is_in_parentheses ? parse_name_in_parentheses() : at_++;
  // After a forgotten `;`, a bracket on the next line starts an attribute.
  if ((!peek().starts_line && !parse_dimensions()) || !parse_annotations()) return false;
  if (grammar().has_annotations && peek().is("<")) {
    const Mark annotations = mark();
    if (!take_group("<") && !skip_effect_annotations()) return false;
    finish(annotations, effect_annotations);
  }
  if (accept("=") || (may_have_state && peek().is("{"))) parse_initializer();
  return finish(from, declarator, own);
}

void Parser::parse_initializer() {
  const Mark from = mark();
  if (in_body_) {
    parse_assignment();
  } else {
    parse_all(take_initializer(), &Parser::parse_assignment);
  }
  finish(from, initializer);
}

/// Up to a `,` or a `;`, or to a line that can only start another declaration.
TokenRange Parser::take_initializer() {
  const TokenIndex begin = at_;
  while (!at_end() && !peek().is(",") && !peek().is(";")) {
    const TokenIndex after_type = stream().after_angle_list(at_ + 1).value_or(at_ + 1);
    const bool declares = peek().is("layout") || (peek().is_name() && token(after_type).is_name());
    if (peek().starts_line && (declares || (peek().is("[") && peek().indent == 0))) break;
    if (peek().is_name() && is_one_of(token(after_type).text, {"(", "::"})) {
      at_ = after_type;
    } else {
      step_over();
    }
  }
  return {begin, at_};
}

/// At the function's name.
bool Parser::parse_function(const Mark& from) {
  const bool is_subscript = peek().is("__subscript");
  const bool is_template = std::exchange(in_template_, false);
  if (!parse_function_name()) return false;
  const TokenIndex own = at_ - 1;
  // The definition of a static member, which takes no room in any buffer.
  if (token(own - 1).is("::") && is_one_of(peek().text, {"=", ";", "["})) {
    take_initializer();
    return end_statement() && finish(from, ignored);
  }
  if (grammar().has_generics ? parse_template_parameters() : take_group("<").has_value() || is_template)
    note_name(own, NameClass::generic_function);
  if (!token(own - 1).is("::")) in_scope_.add(token(own).text, Denotes::function);
  const NamesInScope::Inner scope{in_scope_};
  if (!parse_parameters()) return false;
  // The length of a result that is an array.
  if (grammar().has_cpp_declarations && !grammar().has_generics && !peek().starts_line && !parse_dimensions())
    return false;
  accept("const");
  if (grammar().has_generics && accept("->") && !parse_type()) return false;
  if (!parse_annotations()) return false;
  parse_constraints();
  if (!peek().starts_line) take_group("[");  // an attribute
  return (is_subscript ? parse_accessors() : parse_function_body()) && finish(from, function);
}

bool Parser::parse_function_name() {
  if (peek(1).is_name() && peek(2).is(")") && accept("(")) return parse_function_name() && accept(")");
  const Mark from = mark();
  const auto is_qualifier = [this] {
    return continues_path(stream().after_angle_list(at_ + 1).value_or(at_ + 1), true);
  };
  for (; peek().is_name() && is_qualifier(); ++at_) parse_name(true);
  const Mark last = mark();
  if (!peek().is_name()) return false;
  if (token(at_++).is("operator")) skip_operator();
  finish(last, name, last.begin);
  return last.begin == from.begin || finish(from, path);
}

/// What follows the word `operator` in a function's name.
void Parser::skip_operator() {
  step_over();
  skip_to({"(", ";", "{"});
}

bool Parser::parse_parameters() {
  const Mark from = mark();
  const std::optional<TokenRange> list = take_group("(");
  if (!list) return false;
  const bool is_void = list->end == list->begin + 1 && token(list->begin).is("void");
  for (const TokenRange item : stream().list_items(is_void ? TokenRange{} : *list, true))
    parse_all(item, &Parser::parse_parameter);
  return finish(from, parameters);
}

void Parser::parse_parameter() {
  const Mark from = mark();
  if (accept("...")) {
    finish(from, parameter);
    return;
  }
  bool is_whole = parse_qualifiers();
  const bool is_name_first = grammar().has_generics && peek().is_name() && peek(1).is(":");
  is_whole = is_whole && (is_name_first || parse_type());
  const Mark named = mark();
  TokenIndex own = peek().is_name() ? at_++ : SyntaxNode::absent;
  if (own == SyntaxNode::absent && has_name_in_parentheses(at_) && follows_type())
    own = parse_name_in_parentheses();
  if (is_name_first) is_whole = is_whole && accept(":") && parse_qualifiers() && parse_type();
  if (!is_whole || !parse_dimensions() || !parse_annotations()) {
    rewind(from);
    at_ = end_;
    finish(from, error);
    return;
  }
  if (accept("=")) parse_initializer();
  in_scope_.add(token(own).text, Denotes::value);
  finish(named, declarator, own);
  finish(from, parameter);
}

/// Or the `;` in its place.
bool Parser::parse_function_body() {
  if (accept(";")) return true;
  const Mark from = mark();
  if (!peek().is("{")) return false;
  if (!in_body_) return take_group("{") && finish(from, body);
  parse_block();
  return true;
}

}  // namespace core
