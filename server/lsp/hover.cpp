#include <fmt/format.h>
#include <ranges>

#include "core/base/text.hpp"
#include "core/ide/macro_expansion.hpp"
#include "server/lsp/assembly_ids.hpp"
#include "server/lsp/features.hpp"

namespace server {

namespace {

std::vector<TargetSubject> subjects_at(const Document& document, core::SourceOffset cursor) {
  std::vector<TargetSubject> subjects;
  for (const auto& [unit, facts] : std::views::zip(document.units, document.facts)) {
    core::Subject subject = subject_at(facts, *unit.declarations, cursor);
    if (!subject.empty()) subjects.push_back({&facts, std::move(subject)});
  }
  return subjects;
}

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

/// Code that nothing in it can break out of. A generated macro can be very long.
std::string code_block(std::string_view code, core::Language language, Markup markup) {
  constexpr std::size_t max_bytes = 2000;
  std::string text;
  for (std::size_t size = 0; !code.empty() && text.size() < max_bytes; code.remove_prefix(size)) {
    size = core::character_size(code);
    if (code.front() != '\r') text += code.substr(0, size);
  }
  if (!code.empty()) text += " …";
  if (markup == Markup::plain) return text;
  std::string fence = "```";
  while (text.contains(fence)) fence += '`';
  return fmt::format("{0}{1}\n{2}\n{0}", fence, name_of(language), text);
}

struct MacroHover {
  core::SourceRange name;
  std::string text;
};

MacroHover macro_hover(const Request& request, core::SourceOffset cursor) {
  if (!request.settings.navigation) return {};
  for (const core::Unit& unit : request.document.units) {
    const auto macro = expand_macro_at(*unit.declarations, *unit.file, cursor);
    if (!macro) continue;
    const auto block = [&](std::string_view code) {
      return code_block(code, unit.language(), request.client.hover_markup);
    };
    std::string text = macro->definition ? block(macro->definition.text())
                                         : "A macro of the compiler's, or from the settings.";
    const std::string where =
        request.document.units.size() > 1 ? fmt::format(" on {}", name_of(unit.target())) : "";
    if (macro->text)
      text += macro->text->empty() ? fmt::format("\n\nExpands to nothing{}.", where)
                                   : fmt::format("\n\nExpands{} to:\n\n{}", where, block(*macro->text));
    return {macro->name, std::move(text)};
  }
  return {};
}

}  // namespace

bool hovers_resource(const Request& request) {
  return std::ranges::any_of(subjects_at(request.document, request.cursor()),
                             [](const TargetSubject& each) { return !each.subject.resources.empty(); });
}

protocol::Json hover(const Request& request) {
  const Document& document = request.document;
  const Client& client = request.client;
  if (document.units.empty()) return nullptr;
  const core::SourceOffset cursor = request.cursor();

  const auto answer = [&client](const core::SourceRange& range, const std::string& text) -> protocol::Json {
    return {{"contents",
             {{"kind", client.hover_markup == Markup::markdown ? "markdown" : "plaintext"}, {"value", text}}},
            {"range", client.range_of(range)}};
  };
  const std::vector<TargetSubject> subjects = subjects_at(document, cursor);
  const MacroHover macro = macro_hover(request, cursor);
  if (!subjects.empty()) {
    const std::string facts = hover_text(subjects, client.hover_markup);
    return answer(subjects.front().subject.range, macro.name ? facts + "\n\n" + macro.text : facts);
  }
  if (macro.name) return answer(macro.name, macro.text);
  if (const std::optional<IdOccurrence> id = id_at(document, cursor)) {
    const std::string facts = hover_text(subjects_at(document, id->definition.begin), client.hover_markup);
    return answer(id->range,
                  definition_text(id->definition, client.hover_markup) + (facts.empty() ? "" : "\n\n" + facts));
  }
  const core::SourceRange landmark = file_landmark_at(unit_at(document.units, cursor), cursor);
  return landmark ? answer(landmark, assumptions_text(document.facts, client.hover_markup)) : nullptr;
}

}  // namespace server
