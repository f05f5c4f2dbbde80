#include <ranges>

#include "server/lsp/features.hpp"

namespace server {

protocol::Json hover(const Document& document, const protocol::Json& params, const Client& client) {
  const auto position = params.at("position").get<protocol::Position>();
  if (document.facts.empty()) return nullptr;
  const protocol::LineIndex lines{document.facts.front().file->text(), client.encoding};
  const auto cursor = static_cast<core::SourceOffset>(lines.offset_of(position));

  std::vector<TargetSubject> subjects;
  for (const auto& [unit, facts] : std::views::zip(document.units, document.facts)) {
    core::Subject subject = subject_at(facts, *unit.declarations, cursor);
    if (!subject.empty()) subjects.push_back({&facts, std::move(subject)});
  }
  if (subjects.empty()) return nullptr;
  return {{"contents",
           {{"kind", client.hover_markup == Markup::markdown ? "markdown" : "plaintext"},
            {"value", hover_text(subjects, client.hover_markup)}}},
          {"range", client.range_of(subjects.front().subject.range)}};
}

}  // namespace server
