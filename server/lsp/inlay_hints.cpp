#include "core/ide/parameter_hints.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/reading.hpp"

namespace server {

std::vector<Hint> with_parameter_hints(std::vector<Hint> hints, const Request& request) {
  if (!request.settings.hints.parameters || !can_navigate(request)) return hints;
  const core::TextSpan span = span_asked_for(request);
  std::map<core::SourceOffset, std::string_view> names;
  for (const core::Unit& unit : request.document.units) {
    for (const core::ParameterHint& each : parameter_hints_in(*unit.declarations, *unit.file, span))
      names.emplace(each.offset, each.name);
  }
  for (const auto& [offset, name] : names)
    hints.push_back({.offset = offset, .label = std::string{name} + ":", .names_parameter = true});
  std::ranges::stable_sort(hints, {}, &Hint::offset);
  return hints;
}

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
    answer.push_back({{"position", position},
                      {"label", hint.label},
                      {hint.names_parameter ? "paddingRight" : "paddingLeft", true}});
    constexpr int parameter_kind = 2;
    if (hint.names_parameter) answer.back()["kind"] = parameter_kind;
    if (!hint.tooltip.empty()) answer.back()["tooltip"] = hint.tooltip;
  }
  return answer;
}

}  // namespace server
