#include "server/lsp/navigation.hpp"

#include <ranges>

#include "core/base/text.hpp"
#include "core/ide/folding.hpp"
#include "server/lsp/assembly_ids.hpp"

namespace server {
namespace {

using protocol::Json;

struct Found {
  const core::Unit* unit = nullptr;
  std::vector<core::Referent> referents;
};

/// A name in a branch for one target is known to that target's unit only.
Found referents_at(const Request& request) {
  for (const core::Unit& unit : request.document.units) {
    auto referents = core::NameIndex{*unit.declarations}.referents_at(*unit.file, request.cursor());
    if (!referents.empty()) return {&unit, std::move(referents)};
  }
  return {};
}

bool declares(const std::vector<core::Referent>& referents, const core::SourceRange& range) {
  return std::ranges::any_of(referents, [&range](const core::Referent& each) {
    return each.offset == range.begin && each.path == range.file->path();
  });
}

Json locations(const Request& request, const std::vector<core::SourceRange>& ranges) {
  Json all = Json::array();
  for (const core::SourceRange& range : ranges) all.push_back(request.location_of(range));
  return all;
}

}  // namespace

void copy_open_files(Documents& documents, core::Workspace& workspace) {
  for (const auto& [path, document] : documents.by_path())
    workspace.files().set_overlay(path, *documents.text_of(document.uri));
}

Json definition(const Request& request) {
  const core::SourceOffset cursor = request.cursor();
  if (const std::optional<IdOccurrence> id = id_at(request.document, cursor))
    return locations(request, {id->definition}).front();
  for (const core::Unit& unit : request.document.units) {
    if (const core::IncludeEdge* edge = include_at(*unit.declarations, *unit.file, cursor))
      return Json::array({{{"uri", request.documents.uri_of(edge->path)}, {"range", protocol::Range{}}}});
    const auto ranges = core::NameIndex{*unit.declarations}.definitions_at(*unit.file, cursor);
    if (!ranges.empty()) return locations(request, ranges);
  }
  return nullptr;
}

Json references(const Request& request) {
  const bool with_declaration = request.params.at("context").at("includeDeclaration").get<bool>();
  if (std::optional<IdOccurrence> id = id_at(request.document, request.cursor())) {
    if (with_declaration) id->uses.insert(id->uses.begin(), id->definition);
    return locations(request, id->uses);
  }
  const Found found = referents_at(request);
  if (found.unit == nullptr) return nullptr;
  core::Workspace workspace;
  copy_open_files(request.documents, workspace);
  core::Occurrences all = find_references(*found.unit, found.referents, workspace, request.settings.shaders);
  if (!with_declaration)
    std::erase_if(all.ranges,
                  [&found](const core::SourceRange& range) { return declares(found.referents, range); });
  return locations(request, all.ranges);
}

Json highlights(const Request& request) {
  std::vector<core::SourceRange> ranges;
  if (const std::optional<IdOccurrence> id = id_at(request.document, request.cursor())) {
    ranges = id->uses;
    ranges.push_back(id->definition);
  }
  for (const core::Unit& unit : request.document.units) {
    core::NameIndex index{*unit.declarations};
    for (const core::Referent& referent : index.referents_at(*unit.file, request.cursor())) {
      for (const core::SourceRange& range : index.occurrences_of(referent)) {
        if (range.file == unit.file.get()) core::add_unique(ranges, range);
      }
    }
  }
  Json all = Json::array();
  for (const core::SourceRange& range : ranges) all.push_back({{"range", request.client.range_of(range)}});
  return ranges.empty() ? Json() : all;
}

Json document_links(const Request& request) {
  std::vector<Json> links;
  for (const core::Unit& unit : request.document.units) {
    for (const core::IncludeEdge& edge : unit.declarations->sources.includes) {
      // A preamble's edge has no text.
      if (edge.range.file != unit.file.get() || edge.range.text().empty() || edge.path.empty()) continue;
      core::add_unique(links, Json{{"range", request.client.range_of(edge.range)},
                                   {"target", request.documents.uri_of(edge.path)}});
    }
  }
  return links;
}

Json folding_ranges(const Request& request) {
  static constexpr auto kinds = core::names("", "comment", "imports", "region");
  const core::Unit& unit = request.document.units.front();
  if (!unit.toolchain().has_reader) return nullptr;
  Json all = Json::array();
  for (const core::Fold& fold : folds_of(*lexed_file(*unit.declarations, *unit.file))) {
    all.push_back({{"startLine", fold.lines.first - 1}, {"endLine", fold.lines.last - 1}});
    if (fold.kind != core::FoldKind::code) all.back()["kind"] = kinds.at(std::to_underlying(fold.kind));
  }
  return all;
}

}  // namespace server
