// What stands before a type and after a name: keywords, `layout(...)`, attributes and `: register(...)`.
#include "core/base/text.hpp"
#include "core/syntax/parser.hpp"

namespace core {

bool Parser::is_qualifier_at(TokenIndex at) const {
  // This one is far more often a name.
  if (token(at).is("center"))
    return grammar().has_annotations && !names_type("center") && token(at + 1).is_name() &&
           token(at + 2).is_name() && !token(at + 1).starts_line;
  // Some of them, such as `sample` and `payload`, are also used as names of types.
  return token(at).is_name() && grammar().is_qualifier(token(at).text) && !names_type(token(at).text);
}

bool Parser::parse_qualifiers() {
  const Mark from = mark();
  std::vector<std::string_view> keywords;
  bool may_repeat = grammar().has_cpp_declarations;
  const auto is_storage = [](std::string_view word) {
    return is_one_of(word, {"uniform", "buffer", "in", "out"});
  };
  while (true) {
    if (peek().is("layout") && peek(1).is("(")) {
      // This is the start of the next declaration, after one that is half typed.
      if (peek().starts_line && std::ranges::any_of(keywords, is_storage)) return false;
      if (!parse_layout_qualifiers()) return false;
    } else if (peek().is("[")) {
      if (!parse_attributes()) return false;
    } else if (grammar().has_interface_blocks && peek().text.starts_with("spirv_") && peek(1).is("(") &&
               !peek().is("spirv_execution_mode")) {
      ++at_;
      if (!take_group("(")) return false;
    } else if (is_qualifier_at(at_)) {
      // Macros can repeat a keyword, which C++ allows. Across lines it is the start of the next declaration.
      may_repeat &= keywords.empty() || !peek().starts_line;
      if (!may_repeat && std::ranges::contains(keywords, peek().text)) return false;
      keywords.push_back(peek().text);
      take_as(keyword);
    } else {
      return finish(from, qualifiers);
    }
  }
}

bool Parser::parse_layout_qualifiers() {
  ++at_;
  const std::optional<TokenRange> list = take_group("(");
  if (!list) return false;
  for (const TokenRange item : stream().list_items(*list)) {
    if (item.empty()) continue;
    const Window window{*this, item};
    const Mark from = mark();
    if (item.end > item.begin + 1) parse_all({item.begin + 2, item.end}, &Parser::parse_assignment);
    at_ = item.end;
    finish(from, layout_qualifier, item.begin);
  }
  return true;
}

/// `[name(arguments), ...]`, in single or double brackets.
bool Parser::parse_attributes() {
  std::optional<TokenRange> list = take_group("[");
  if (!list) return false;
  if (list->end > list->begin + 1 && token(list->begin).is("[")) list = {list->begin + 1, list->end - 1};
  for (const TokenRange item : stream().list_items(*list)) parse_all(item, &Parser::parse_attribute);
  return true;
}

void Parser::parse_attribute() {
  const Mark from = mark();
  accept("::");
  while (peek().is_name()) {
    if (!continues_path(++at_, true)) break;
    ++at_;
  }
  if (at_ > from.begin) finish(from, label);
  const Mark list = mark();
  if (const std::optional<TokenRange> inside = take_group("(")) {
    for (const TokenRange item : stream().list_items(*inside)) parse_all(item, &Parser::parse_assignment);
    finish(list, arguments);
  }
  finish(from, attribute);
}

/// Each `: something` after a name.
bool Parser::parse_annotations() {
  while (grammar().has_annotations && accept(":")) {
    const Mark from = mark();
    const bool is_computed = peek().is_name() && is_one_of(peek(1).text, {"+", "-", "*", "/", "<<", "::"});
    if (peek().kind == TokenKind::number || peek().is("(") || is_computed) {
      parse_all(take_initializer(), &Parser::parse_assignment);
      finish(from, bit_width);
      continue;
    }
    if (!peek().is_name()) return false;
    const std::string word = lowercase(token(at_++).text);
    const std::optional<TokenRange> inside = take_group("(");
    if (word != "register" && word != "packoffset") {
      finish(from, semantic, from.begin);
      continue;
    }
    if (!inside) return false;
    if (word == "register") {
      for (const TokenRange item : stream().list_items(*inside)) parse_all(item, &Parser::parse_register_part);
    }
    finish(from, word == "register" ? register_binding : packoffset);
  }
  return true;
}

void Parser::parse_register_part() {
  if (at_end()) return report_missing();
  const Mark from = mark();
  ++at_;
  parse_dimensions();
  finish(from, register_part, from.begin);
}

}  // namespace core
