// Parameters of templates and generics, and the declarations that come with generics.
#include "core/base/text.hpp"
#include "core/syntax/parser.hpp"

namespace core {

std::optional<bool> Parser::parse_generic_item(const Mark& from) {
  if (is_one_of(peek().text, {"import", "__include", "module", "implementing"})) return skip_statement(from);
  if (is_one_of(peek().text, {"associatedtype", "type_param"}) && peek(1).is_name()) {
    const TokenIndex own = at_ + 1;
    note_name(own, NameClass::type);
    at_ += 2;
    if (!parse_bases()) return false;
    parse_constraints();
    return end_statement() && finish(from, type_parameter, own);
  }
  if (accept("typealias")) return parse_using(from);
  if (accept("__generic")) return parse_template(from);
  if ((peek().is("var") || peek().is("let")) && peek(1).is_name()) return parse_inferred_variable(from);
  if (accept("func") || is_one_of(peek().text, {"__init", "__subscript"})) return parse_function(from);
  if (!peek(1).is_name() && !peek(1).is("<")) return std::nullopt;
  if (accept("property")) return parse_property(from);
  if (accept("extension")) return parse_extension(from);
  return std::nullopt;
}

/// `var name : Type = value;`, at the keyword, which becomes the node's token.
bool Parser::parse_inferred_variable(const Mark& from) {
  const TokenIndex keyword = at_++;
  const Mark named = mark();
  ++at_;
  if ((accept(":") && !parse_type()) || !parse_annotations()) return false;
  if (accept("=")) parse_initializer();
  in_scope_.add(token(named.begin).text, Denotes::value);
  finish(named, declarator, named.begin);
  return end_statement() && finish(from, variables, keyword);
}

/// `property T name {` or `property name : T {`.
bool Parser::parse_property(const Mark& from) {
  const bool is_name_first = peek(1).is(":");
  TokenIndex own = at_;
  if (is_name_first) at_ += 2;
  if (!parse_type()) return false;
  if (!is_name_first) own = peek().is_name() ? at_ : SyntaxNode::absent;
  skip_to({"{", ";"});
  return parse_accessors() && finish(from, property, own);
}

/// `{ get { ... } set; }`, or only a `;`.
bool Parser::parse_accessors() {
  const std::optional<TokenRange> inside = take_group("{");
  if (!inside) return accept(";");
  const Window window{*this, *inside};
  while (!at_end()) {
    const Mark from = mark();
    const NamesInScope::Inner scope{in_scope_};
    skip_to({"(", "{", ";"});
    if (peek().is("(") && !parse_parameters()) ++at_;
    parse_function_body();
    finish(from, accessor);
  }
  return true;
}

bool Parser::parse_extension(const Mark& from) {
  parse_template_parameters();
  if (!parse_type() || !parse_bases()) return false;
  parse_constraints();
  const NamesInScope::Inner scope{in_scope_};
  in_scope_.add_unseen();  // the type's own members
  return (accept(";") || parse_members(true)) && finish(from, extension);
}

/// False when there are none.
bool Parser::parse_template_parameters() {
  const Mark from = mark();
  const std::optional<TokenRange> list = take_group("<");
  if (!list) return false;
  for (const TokenRange item : stream().list_items(*list, true))
    parse_all(item, &Parser::parse_template_parameter);
  return finish(from, template_parameters);
}

/// `typename T = float`, `T : IFoo`, `uint N = 4` or `let N : int`.
void Parser::parse_template_parameter() {
  const Mark from = mark();
  const bool is_marked_type = accept("typename") || accept("class") || accept("each");
  const bool is_name_first = !is_marked_type && accept("let");
  const bool is_type = is_marked_type || (!is_name_first && is_one_of(peek(1).text, {"", ":", "="}));
  if (!is_type && !is_name_first) parse_qualified_type();
  const TokenIndex own = peek().is_name() ? at_++ : SyntaxNode::absent;
  if (token(own)) template_parameters_.emplace_back(token(own).text, is_type ? Denotes::type : Denotes::value);
  if (is_type) parse_bases();
  if (is_name_first && accept(":")) parse_qualified_type();
  if (accept("=")) {
    const Mark value = mark();
    parse_type_or_expression();
    finish(value, initializer);
  }
  finish(from, is_type ? type_parameter : value_parameter, own);
}

/// `where T : IFoo`. Other clauses, and `throws`, are passed over.
void Parser::parse_constraints() {
  const Level level{code_depth_};
  while (grammar().has_generics && !is_too_deep() && (accept("where") || accept("throws"))) {
    const Mark from = mark();
    if (parse_type() && peek().is(":") && parse_bases()) {
      finish(from, constraint);
    } else {
      const TokenIndex reached = at_;
      rewind(from);
      at_ = reached;
    }
    skip_to({"{", ";", "where"});
  }
}

}  // namespace core
