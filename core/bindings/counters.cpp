#include "core/bindings/counters.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {

bool may_get_counter(const Variable& buffer, const Declarations& source) {
  const Field& field = buffer.field;
  const auto is_more_than_indexed = [&field](const Token& token, const Token& next) {
    return token.is(field.name) && token.range != field.name_range &&
           (field.type->kind == TypeKind::array || !next.is("["));
  };
  return std::ranges::adjacent_find(source.tokens, is_more_than_indexed) != source.tokens.end();
}

bool may_step_counter(const Variable& buffer, const Evidence& evidence) {
  if (evidence.compiled != nullptr && evidence.compiled->usage) {
    return std::ranges::any_of(*evidence.compiled->usage, [&buffer](const EntryUsage& entry) {
      return std::ranges::contains(entry.resources, buffer.field.name, buffer_of_counter);
    });
  }
  const auto is_step = [](const Token& token) {
    return token.is("IncrementCounter") || token.is("DecrementCounter");
  };
  return std::ranges::any_of(evidence.declarations->tokens, is_step) &&
         may_get_counter(buffer, *evidence.declarations);
}

std::string_view buffer_of_counter(std::string_view compiled_name) {
  constexpr std::string_view dxc_prefix = "counter.var.";
  constexpr std::string_view suffix = ".counter";
  const std::string_view name = without_id(compiled_name);
  if (name.starts_with(dxc_prefix)) return name.substr(dxc_prefix.size());
  return name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : std::string_view{};
}

}  // namespace core
