#include "server/lsp/features.hpp"

namespace server {

protocol::Json inlay_hints(const Document& document, const std::vector<Hint>& hints,
                           const protocol::Json& params, const Client& client) {
  const auto range = params.at("range").get<protocol::Range>();
  protocol::Json answer = protocol::Json::array();
  if (hints.empty()) return answer;
  const protocol::LineIndex lines{document.facts.front().file->text(), client.encoding};
  for (const Hint& hint : hints) {
    const protocol::Position position = lines.position_of(hint.offset);
    if (position < range.start || position > range.end) continue;
    answer.push_back({{"position", position}, {"label", hint.label}, {"paddingLeft", true}});
    if (!hint.tooltip.empty()) answer.back()["tooltip"] = hint.tooltip;
  }
  return answer;
}

}  // namespace server
