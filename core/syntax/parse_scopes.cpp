// What the parser knows of names, for the few places where the grammar depends on it.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/syntax/parser.hpp"

namespace core {

NameClass Parser::class_of(std::string_view word) const {
  if (std::ranges::contains(template_parameters_, std::pair{word, Denotes::type})) return NameClass::type;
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
  if (is_one_of(before(first).text, {"struct", "class", "enum", "typename"})) return Denotes::type;
  std::optional<Denotes> own = token(first).is_name() ? in_scope_.find(token(first).text) : std::nullopt;
  for (const auto& [word, meaning] : template_parameters_) {
    if (token(first).is(word)) own = meaning;
  }
  // It keeps no members of what it has parsed.
  if (own) return first == last ? *own : Denotes::unknown;
  return input_->denotes ? input_->denotes(stream().tokens_in({first, last + 1})) : Denotes::unknown;
}

/// Whether any scope has such a type, and nothing is known to hide it here.
bool Parser::may_denote_type(TokenIndex last) const {
  if (!names_type(token(last).text)) return false;
  const Denotes meaning = denotes(last);
  return meaning == Denotes::type || meaning == Denotes::unknown;
}

void Parser::note_name(TokenIndex at, NameClass name_class) {
  if (!token(at).is_name()) return;
  declared_[token(at).text] = name_class;
  if (name_class != NameClass::generic_function) in_scope_.add(token(at).text, Denotes::type);
}

}  // namespace core
