// What the parser knows of names, for the few places where the grammar depends on it.
#include <algorithm>
#include <ranges>

#include "core/syntax/parser.hpp"

namespace core {

NameClass Parser::class_of(std::string_view word) const {
  if (std::ranges::contains(type_parameters_, word)) return NameClass::type;
  if (const auto found = declared_.find(word); found != declared_.end()) return found->second;
  return input_->class_of ? input_->class_of(word) : NameClass::other;
}

/// In any scope.
bool Parser::names_type(std::string_view word) const {
  const NameClass found = class_of(word);
  return found != NameClass::other && found != NameClass::generic_function;
}

/// Of the name or the path that ends at `last`.
Denotes Parser::denotes(TokenIndex last) const {
  const auto before = [this](TokenIndex at) -> const Token& { return stream().token(at - 1); };
  TokenIndex first = last;
  while (before(first).is("::") && before(first - 1).is_name()) first -= 2;
  if (before(first).is("::")) --first;
  // A member of an object, or of a template's instance.
  if (before(first).is(".") || before(first).is("->") || (token(first).is("::") && before(first).is(">")))
    return Denotes::unknown;
  if (first == last) {
    if (std::ranges::contains(type_parameters_, token(last).text)) return Denotes::type;
    for (const auto& [word, meaning] : in_scope_ | std::views::reverse) {
      if (token(last).is(word)) return meaning;
    }
  }
  return input_->denotes ? input_->denotes(stream().tokens_in({first, last + 1})) : Denotes::unknown;
}

/// Unless something that is known to be nearer hides the type.
bool Parser::names_type_at(TokenIndex last) const {
  if (!names_type(token(last).text)) return false;
  const Denotes meaning = denotes(last);
  return meaning == Denotes::type || meaning == Denotes::unknown;
}

void Parser::note_name(TokenIndex at, NameClass name_class) {
  if (!token(at).is_name()) return;
  declared_[token(at).text] = name_class;
  if (name_class != NameClass::generic_function) note_in_scope(at, Denotes::type);
}

void Parser::note_in_scope(TokenIndex at, Denotes meaning) {
  if (token(at).is_name()) in_scope_.emplace_back(token(at).text, meaning);
}

}  // namespace core
