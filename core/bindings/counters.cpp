#include "core/bindings/counters.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/body.hpp"
#include "core/sema/mentions.hpp"

namespace core {

bool may_get_counter(const Variable& buffer, const Declarations& source) {
  const auto names_it = [&](TokenIndex at) { return source.token(at).is(buffer.field.name); };
  return std::ranges::any_of(items_mentioning(source, names_it), [&](ItemId item) {
    const Body& body = body_of(source, item);
    const auto is_more_than_indexed = [&](const Reference& use) {
      if (use.symbol != buffer.symbol || use.is_declaration) return false;
      const SyntaxNode value = use.node.parent().is(SyntaxKind::path) ? use.node.parent() : use.node;
      return buffer.field.type->kind == TypeKind::array || !value.parent().is(SyntaxKind::index);
    };
    return !body.is_complete() || std::ranges::any_of(body.references(), is_more_than_indexed);
  });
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
