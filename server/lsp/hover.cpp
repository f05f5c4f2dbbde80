#include <fmt/format.h>
#include <ranges>

#include "core/base/text.hpp"
#include "core/ide/macro_expansion.hpp"
#include "server/lsp/assembly_ids.hpp"
#include "server/lsp/reading.hpp"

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

std::vector<core::Description> descriptions_at(const Document& document, core::SourceOffset cursor) {
  std::vector<core::Description> descriptions;
  for (const core::Unit& unit : document.units) {
    for (core::Description& each : describe_name_at(*unit.declarations, *unit.file, cursor))
      core::add_unique(descriptions, std::move(each));
  }
  return descriptions;
}

/// A member's and a resource's facts start with a declaration of their own.
bool has_declaration(const TargetSubject& each) {
  return !each.subject.members.empty() || !each.subject.resources.empty();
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
    Page page{request.client.hover_markup};
    if (macro->definition) {
      page.code(name_of(unit.language()), shortened(macro->definition.text()));
      page.documentation({doc_comment(*unit.declarations, macro->definition)});
    } else {
      page.text("A macro of the compiler's, or from the settings.");
    }
    const std::string where =
        request.document.units.size() > 1 ? fmt::format(" on {}", name_of(unit.target())) : "";
    if (macro->text && macro->text->empty()) page.text(fmt::format("Expands to nothing{}.", where));
    if (macro->text && !macro->text->empty()) {
      page.text(fmt::format("Expands{} to:", where));
      page.code(name_of(unit.language()), shortened(*macro->text));
    }
    return {macro->name, page.str()};
  }
  return {};
}

}  // namespace

bool hovers_resource(const Request& request) {
  return std::ranges::any_of(subjects_at(request.document, request.cursor()),
                             [](const TargetSubject& each) { return !each.subject.resources.empty(); });
}

bool hovers_ordinary_name(const Request& request) {
  const core::SourceOffset cursor = request.cursor();
  const std::vector<core::Description> descriptions = descriptions_at(request.document, cursor);
  return !descriptions.empty() && std::ranges::none_of(descriptions, &core::Description::may_be_bound) &&
         !file_landmark_at(unit_at(request.document.units, cursor), cursor);
}

protocol::Json hover(const Request& request) {
  const Document& document = request.document;
  const Markup markup = request.client.hover_markup;
  if (document.units.empty()) return nullptr;
  const core::SourceOffset cursor = request.cursor();
  const core::Unit& unit = unit_at(document.units, cursor);

  // The first part gives the range.
  core::SourceRange range;
  std::vector<std::string> parts;
  const auto add = [&](const core::SourceRange& about, std::string text) {
    if (text.empty()) return;
    if (!range) range = about;
    parts.push_back(std::move(text));
  };
  const std::vector<TargetSubject> subjects = subjects_at(document, cursor);
  const std::vector<core::Description> descriptions =
      request.settings.navigation ? descriptions_at(document, cursor) : std::vector<core::Description>{};
  if (!descriptions.empty() && std::ranges::none_of(subjects, has_declaration))
    add(descriptions.front().range, description_text(descriptions, unit.language(), markup));
  if (!subjects.empty())
    add(subjects.front().subject.range,
        hover_text(subjects, markup,
                   descriptions.empty() ? core::Documentation{} : descriptions.front().documentation));
  const MacroHover macro = macro_hover(request, cursor);
  add(macro.name, macro.text);
  if (const std::optional<IdOccurrence> id = parts.empty() ? id_at(document, cursor) : std::nullopt) {
    add(id->range, definition_text(id->definition, markup));
    add(id->range, hover_text(subjects_at(document, id->definition.begin), markup));
  } else if (const core::SourceRange landmark = file_landmark_at(unit, cursor);
             landmark && subjects.empty() && !macro.name) {
    add(landmark, assumptions_text(document.facts, markup));
  }
  if (parts.empty()) return nullptr;
  return {
      {"contents",
       {{"kind", markup == Markup::markdown ? "markdown" : "plaintext"}, {"value", core::join(parts, "\n\n")}}},
      {"range", request.client.range_of(range)}};
}

}  // namespace server
