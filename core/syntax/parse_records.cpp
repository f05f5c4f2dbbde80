// Declarations that have members: structs, enumerations, constant buffers and interface blocks.
#include "core/base/text.hpp"
#include "core/syntax/parser.hpp"

namespace core {

/// At the keyword.
bool Parser::parse_record() {
  const Mark from = mark();
  const bool is_template = std::exchange(in_template_, false);
  ++at_;
  const Mark attributes = mark();
  while (peek().is("[")) {
    if (!parse_attributes()) return false;
  }
  finish(attributes, qualifiers);
  const TokenIndex own = peek().is_name() ? at_++ : SyntaxNode::absent;
  const bool is_generic = grammar().has_generics && parse_template_parameters();
  if (!is_generic) parse_template_arguments();
  const bool has_bases = peek().is(":");
  if (!parse_bases()) return false;
  parse_constraints();
  if (peek().is("{") || peek().is(";"))
    note_name(own, is_template || is_generic ? NameClass::generic_type : NameClass::type);
  const NamesInScope::Inner scope{in_scope_};
  // A local struct's methods are parsed at once, before the members further down.
  if (has_bases || in_body_) in_scope_.add_unseen();
  const bool is_whole = peek().is("{") ? parse_members(true) : own != SyntaxNode::absent;
  return is_whole && finish(from, record, own);
}

bool Parser::parse_bases() {
  if (!peek().is(":") || !grammar().has_cpp_declarations) return true;
  const Level level{code_depth_};
  const Mark from = mark();
  do {
    ++at_;
    if (is_one_of(peek().text, {"public", "private"})) ++at_;
    if (is_too_deep() || !parse_type()) return false;
  } while (peek().is(",") || peek().is("&"));
  return finish(from, bases);
}

bool Parser::parse_members(bool in_record) {
  const Mark from = mark();
  const std::optional<TokenRange> inside = take_group("{");
  const bool outer = std::exchange(in_record_, in_record);
  if (inside) parse_items(*inside);
  in_record_ = outer;
  return inside && finish(from, members);
}

/// At `enum`.
bool Parser::parse_enumeration() {
  const Level level{code_depth_};
  const Mark from = mark();
  ++at_;
  const bool is_scoped = accept("class") || accept("struct") || grammar().has_scoped_enums;
  const TokenIndex own = peek().is_name() ? at_++ : SyntaxNode::absent;
  note_name(own, NameClass::type);
  if (accept(":") && (is_too_deep() || !parse_type())) return false;
  const Mark list = mark();
  const std::optional<TokenRange> inside = take_group("{");
  if (!inside) return own != SyntaxNode::absent && finish(from, enumeration, own);
  std::optional<NamesInScope::Inner> scope;
  if (is_scoped) scope.emplace(in_scope_);
  for (const TokenRange item : stream().list_items(*inside)) parse_all(item, &Parser::parse_enumerator);
  finish(list, members);
  return finish(from, enumeration, own);
}

void Parser::parse_enumerator() {
  if (!peek().is_name()) return;
  const Mark from = mark();
  ++at_;
  if (accept("=")) {
    const Mark value = mark();
    parse_assignment();
    reject_rest();
    finish(value, initializer);
  }
  in_scope_.add(token(from.begin).text, Denotes::value);
  finish(from, enumerator, from.begin);
}

/// At the keyword.
bool Parser::parse_constant_buffer(const Mark& from) {
  const TokenIndex own = at_++;
  const Mark named = mark();
  if (!peek().is_name()) return false;
  ++at_;
  if (!parse_annotations()) return false;
  finish(named, declarator, named.begin);
  return parse_members(true) && finish(from, constant_buffer, own);
}

/// At the block's name.
bool Parser::parse_interface_block(const Mark& from) {
  const TokenIndex own = at_++;
  if (!parse_members(true)) return false;
  // A name at the start of the next line may instead begin the next declaration.
  if (peek().is_name() && (!peek().starts_line || peek(1).is(";") || peek(1).is("["))) {
    if (const Mark instance = mark(); !parse_declarator()) rewind(instance);
  }
  accept(";");
  return finish(from, interface_block, own);
}

}  // namespace core
