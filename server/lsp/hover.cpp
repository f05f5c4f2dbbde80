#include <ranges>

#include "server/lsp/features.hpp"

namespace server {

namespace {

/// What stands for the whole file: the name of an entry point, or else the first line.
core::SourceRange file_landmark_at(const core::Unit& unit, core::SourceOffset cursor) {
  const core::SourceFile& file = *unit.file;
  for (const core::Function& function : unit.declarations->functions) {
    if (function.name_range.contains(file, cursor) &&
        std::ranges::contains(unit.entry_points, function.name, &core::EntryPoint::name))
      return function.name_range;
  }
  const auto lexed = std::ranges::find(unit.declarations->sources.files, unit.file, &core::LexedFile::file);
  const core::Tokens tokens = (*lexed)->tokens;
  // A first line of code has names of its own, and one that does not resolve gets no hover.
  const bool is_code =
      !tokens.empty() && file.line_of(tokens.front().range.begin) == 1 && !tokens.front().is("#");
  const core::SourceRange first_line{
      &file, file.line_start(1),
      static_cast<core::SourceOffset>(file.line_start(1) + file.line_text(1).size())};
  const core::SourceRange landmark = is_code ? tokens.front().range : first_line;
  return landmark.contains(file, cursor) ? landmark : core::SourceRange{};
}

}  // namespace

protocol::Json hover(const Document& document, const protocol::Json& params, const Client& client) {
  const auto position = params.at("position").get<protocol::Position>();
  if (document.units.empty()) return nullptr;
  const protocol::LineIndex lines{document.facts.front().file->text(), client.encoding};
  const auto cursor = static_cast<core::SourceOffset>(lines.offset_of(position));

  std::vector<TargetSubject> subjects;
  for (const auto& [unit, facts] : std::views::zip(document.units, document.facts)) {
    core::Subject subject = subject_at(facts, *unit.declarations, cursor);
    if (!subject.empty()) subjects.push_back({&facts, std::move(subject)});
  }
  const core::SourceRange range =
      subjects.empty() ? file_landmark_at(document.units.front(), cursor) : subjects.front().subject.range;
  if (!range) return nullptr;
  const std::string text = subjects.empty() ? assumptions_text(document.facts, client.hover_markup)
                                            : hover_text(subjects, client.hover_markup);
  return {{"contents",
           {{"kind", client.hover_markup == Markup::markdown ? "markdown" : "plaintext"}, {"value", text}}},
          {"range", client.range_of(range)}};
}

}  // namespace server
