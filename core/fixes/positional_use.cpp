#include "core/fixes/positional_use.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/reader/access_path.hpp"
#include "core/reader/declarations.hpp"

namespace core {
namespace {

class Search {
 public:
  Search(const Type& type, const Declarations& source) : type_(&type), source_(&source) {
    for (const auto& [name, declared] : source.symbols.types) {
      if (holds(*declared)) holders_.push_back(unqualified(name));
    }
  }

  [[nodiscard]] bool is_positional(TokenIndex at) const {
    if (names_holder(at)) return type_is_used_flat(at);
    // GLSL has neither casts of structs nor flattening.
    if (source_->options().language != Language::glsl && is_cast(at))
      return is_whole_value(source_->brackets.after(at));
    return opens_list(at) && list_may_hold_it(at);
  }

 private:
  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }
  [[nodiscard]] bool names_holder(TokenIndex at) const {
    return token(at).is_name() && std::ranges::contains(holders_, token(at).text);
  }
  [[nodiscard]] bool names_type(TokenIndex at) const {
    return token(at).is_name() && (names_holder(at) || source_->symbols.type(token(at).text, ""));
  }

  [[nodiscard]] bool holds(const Type& outer) const {
    if (outer.element) return holds(*outer.element);
    return (outer.name_range && outer.name_range == type_->name_range) ||
           std::ranges::any_of(outer.fields, [this](const Field& field) { return holds(*field.type); });
  }

  /// `S(a, b)`, `Load<S>(0)`, `sizeof(S)` or `(S)values`, but not `(S)0`.
  [[nodiscard]] bool type_is_used_flat(TokenIndex at) const {
    if (token(at + 1).is("("))
      return !token(at + 2).is(")") &&
             (token(at).is(type_->name) || source_->options().language != Language::glsl);
    if (token(at + 1).is(">")) return token(at + 2).is("(");
    if (!token(at - 1).is("(") || !token(at + 1).is(")")) return false;
    return token(at - 2).is("sizeof") ||
           (token(at + 2).kind != TokenKind::number && !is_one_of(token(at + 2).text, {";", "{"}));
  }

  [[nodiscard]] bool is_cast(TokenIndex at) const {
    return token(at).is("(") && names_type(at + 1) && is_one_of(token(at + 2).text, {")", "["});
  }

  /// Whether the expression that starts at `at` is the struct or holds it, and is no member of it.
  [[nodiscard]] bool is_whole_value(TokenIndex at) const {
    while (token(at).is("(")) ++at;
    if (!token(at).is_name() || token(at - 1).is(".")) return false;
    if (token(at + 1).is("(")) {
      return std::ranges::any_of(source_->functions,
                                 [&](const Function& function) {
                                   return function.name == token(at).text && holds(*function.result);
                                 }) &&
             !token(source_->brackets.after(at + 1)).is(".");
    }
    TypeRef type = access_path_to(*source_, at).value_or(AccessPath{}).root_type;
    for (++at; type && is_one_of(token(at).text, {"[", "."});
         at = token(at).is("[") ? source_->brackets.after(at) : at + 2) {
      const TypeRef owner = token(at).is(".") ? struct_behind(*source_, type) : nullptr;
      const Field* field = owner ? owner->find_field(token(at + 1).text) : nullptr;
      if (token(at).is(".") && !token(at + 1).is("Load")) type = field != nullptr ? field->type : nullptr;
    }
    return type && holds(*type);
  }

  [[nodiscard]] bool opens_list(TokenIndex at) const {
    return token(at).is("{") && !token(at + 1).is("}") &&
           is_one_of(token(at - 1).text, {"=", "return", "(", ","});
  }

  [[nodiscard]] bool list_may_hold_it(TokenIndex brace) const {
    for (TokenIndex at = brace + 1;
         source_->options().language != Language::glsl && at < source_->brackets.after(brace); ++at) {
      if (is_whole_value(at)) return true;
    }
    if (token(brace - 1).is("return")) {
      return std::ranges::any_of(source_->functions, [&](const Function& function) {
        return function.body.contains(brace) && holds(*function.result);
      });
    }
    // Only a declaration says what its braces are for. Those inside others go with the outermost.
    bool declares = false;
    TokenIndex at = brace;
    for (; at > 0 && !is_one_of(token(at - 1).text, {";", "{", "}", "("}); --at) {
      if (names_holder(at - 1)) return true;
      declares |= names_type(at - 1) && token(brace - 1).is("=");
    }
    const bool is_nested = token(brace - 1).is(",") && is_one_of(token(at - 1).text, {"{", "}"});
    return !declares && !is_nested;
  }

  const Type* type_;
  const Declarations* source_;
  std::vector<std::string_view> holders_;  // the names of the struct and of those that hold it
};

}  // namespace

Result<void> check_order_is_free(const Type& type, const Declarations& source) {
  // Nothing can construct a block.
  if (!std::ranges::contains(source.symbols.types, type.name_range,
                             [](const auto& entry) { return entry.second->name_range; }))
    return {};
  const Search search{type, source};
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    if (!search.is_positional(at)) continue;
    const SourceRange& place = source.tokens[at].range;
    return fail("{}:{} may rely on the present order of the members of '{}'", file_name_of(place.file->path()),
                place.file->line_of(place.begin), type.name);
  }
  return {};
}

}  // namespace core
