#include "server/lsp/features.hpp"

namespace server {

protocol::Json inlay_hints(const Document& document, const std::vector<Hint>& hints,
                           const protocol::Json& params, const Client& client) {
  const auto range = params.at("range").get<protocol::Range>();
  protocol::Json answer = protocol::Json::array();
  if (hints.empty()) return answer;
  RangeConverter convert{client};
  for (const Hint& hint : hints) {
    const protocol::Position position = convert.position_of(*document.facts.front().file, hint.offset);
    if (position < range.start || position > range.end) continue;
    // Else a size and a slot in one place would read as one phrase.
    if (!answer.empty() && answer.back()["position"] == protocol::Json(position))
      answer.back()["paddingRight"] = true;
    answer.push_back({{"position", position}, {"label", hint.label}, {"paddingLeft", true}});
    if (!hint.tooltip.empty()) answer.back()["tooltip"] = hint.tooltip;
  }
  return answer;
}

}  // namespace server
