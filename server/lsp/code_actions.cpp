#include <algorithm>

#include "server/lsp/features.hpp"

namespace server {
namespace {

using protocol::Json;

/// Asking for `source` asks for `source.shadelens` too.
bool is_wanted(const Json& context, std::string_view kind) {
  if (!context.contains("only")) return true;
  return std::ranges::any_of(
      context["only"], [kind](const Json& wanted) { return kind.starts_with(wanted.get<std::string>()); });
}

}  // namespace

Json code_actions(const Document& document, const Json& params, Documents& documents) {
  constexpr int automatic = 2;
  const Json& context = params.at("context");
  // Editors ask at every move of the cursor, and finding contexts reads whole shaders.
  const bool wants_choices =
      is_wanted(context, "source.shadelens") && context.value("triggerKind", 1) != automatic;
  return wants_choices ? choice_actions(document, documents) : Json::array();
}

}  // namespace server
