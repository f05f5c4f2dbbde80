#include "server/lsp/diagnostics.hpp"

#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

using protocol::Json;

Json diagnostic(const protocol::Range& range, core::Severity severity, std::string_view rule,
                const std::string& message) {
  return {{"range", range},
          {"severity", std::to_underlying(severity) + 1},
          {"code", rule},
          {"source", "shadelens"},
          {"message", message}};
}

/// The `#include` or `import` in the document that leads to `path`. For its settings or its context, its first
/// line.
core::SourceRange entrance_to(const core::Path& path, const Document& document) {
  for (const core::Unit& unit : document.units) {
    // The first edge to a file comes after the first edge to its includer, so this ends.
    const std::vector<core::IncludeEdge>& edges = unit.declarations->sources.includes;
    for (auto edge = std::ranges::find(edges, path, &core::IncludeEdge::path), end = edges.end(); edge < end;
         end = edge, edge = std::ranges::find(edges, edge->includer, &core::IncludeEdge::path)) {
      if (edge->includer == document.path) return edge->range;
    }
  }
  const core::SourceFile& file = *document.facts.front().file;
  return {&file, file.line_start(1),
          static_cast<core::SourceOffset>(file.line_start(1) + file.line_text(1).size())};
}

}  // namespace

void DiagnosticsPublisher::update(const Document& document) {
  replace(document.path, diagnostics_of(document));
}

void DiagnosticsPublisher::update_closed(const core::Path& path, std::span<const core::ShaderFacts> facts) {
  if (documents_->by_path().contains(path)) return;
  ByFile by_file;
  RangeConverter convert{*client_};
  for (const core::Finding& finding : core::rules::run_rules(facts)) add_host_side(finding, convert, by_file);
  replace(path, std::move(by_file));
  if (facts.empty()) by_document_.erase(path);
}

void DiagnosticsPublisher::withdraw(const core::Path& path, const std::string& uri) {
  core::add_unique(shown_under_[path], uri);
  if (documents_->by_path().contains(path)) return publish(path);
  replace(path, {});
  by_document_.erase(path);
}

void DiagnosticsPublisher::relate(Json& diagnostic, const core::Related& other, RangeConverter& convert) const {
  const core::SourceFile& file = *other.range.file;
  if (client_->shows_related_information) {
    diagnostic["relatedInformation"].push_back(
        {{"location", {{"uri", documents_->uri_of(file.path())}, {"range", convert(other.range)}}},
         {"message", other.message}});
  } else {
    diagnostic["message"].get_ref<std::string&>() +=
        fmt::format("\n{}:{}: {}", file.path().name(), file.line_of(other.range.begin), other.message);
  }
}

/// It is made from the shader's finding, so whatever silences that or sets its severity holds for both.
void DiagnosticsPublisher::add_host_side(const core::Finding& finding, RangeConverter& convert,
                                         ByFile& by_file) const {
  if (!core::is_one_of(finding.rule, {"host-mismatch", "host-binding-mismatch"}) || finding.related.empty())
    return;
  const core::SourceFile& shader = *finding.range.file;
  const core::SourceRange& place = finding.related.front().range;
  const std::uint32_t line = shader.line_of(finding.range.begin);
  // In a shared header, the two sides are often one declaration.
  if (place.file->path() == shader.path() && place.file->line_of(place.begin) == line) return;
  Json shown = diagnostic(convert(place), finding.severity, finding.rule,
                          fmt::format("in {}:{}: {}", shader.path().name(), line, message_with_scope(finding)));
  if (client_->shows_related_information) relate(shown, {finding.range, "the shader's side"}, convert);
  by_file[place.file->path()].push_back(std::move(shown));
}

DiagnosticsPublisher::ByFile DiagnosticsPublisher::diagnostics_of(const Document& document) const {
  ByFile by_file;
  if (!document.error.empty()) {
    const core::rules::Rule rule = core::rules::checks_limited();
    by_file[document.path].push_back(diagnostic({}, rule.severity, rule.name, document.error));
  }
  if (!document.units.empty() && document.units.front().configuration->is_excluded) return by_file;
  RangeConverter convert{*client_};
  std::set<core::Path> announced;
  for (const core::Finding& finding : core::rules::run_rules(document.facts)) {
    const core::Path& path = finding.range.file->path();
    const protocol::Range range = convert(finding.range);
    // A note about this document's checks would be false of a header that others include too.
    const bool is_about_document = finding.rule == core::rules::checks_limited().name;
    Json own = diagnostic(range, finding.severity, finding.rule, message_with_scope(finding));
    if (client_->fades_unnecessary_code && finding.rule == core::rules::unused_resource().name)
      own["tags"] = {unnecessary_tag};
    for (const core::Related& other : finding.related) relate(own, other, convert);
    if (path == document.path || !is_about_document) by_file[path].push_back(std::move(own));
    add_host_side(finding, convert, by_file);

    // Else the document would look clean while a file that it includes is broken.
    const bool concerns_document = finding.severity == core::Severity::error || is_about_document;
    const core::SourceRange entrance =
        path != document.path && concerns_document ? entrance_to(path, document) : core::SourceRange{};
    if (!entrance || !announced.insert(path).second) continue;
    Json pointer = diagnostic(convert(entrance), finding.severity, finding.rule,
                              fmt::format("in {}:{}: {}", path.name(), range.start.line + 1, finding.message));
    if (client_->shows_related_information) relate(pointer, {finding.range, finding.message}, convert);
    by_file[document.path].push_back(std::move(pointer));
  }
  return by_file;
}

void DiagnosticsPublisher::replace(const core::Path& path, ByFile diagnostics) {
  ByFile before = std::exchange(by_document_[path], diagnostics);
  for (const core::Path& file : before | std::views::keys) diagnostics.try_emplace(file);
  for (const auto& [file, list] : diagnostics) {
    if (file != path && list != before[file]) publish(file);
  }
  publish(path);
}

void DiagnosticsPublisher::publish(const core::Path& path) {
  std::vector<Json> all;
  std::set<std::string> seen;
  for (const ByFile& contributed : by_document_ | std::views::values) {
    const auto found = contributed.find(path);
    if (found == contributed.end()) continue;
    for (const Json& each : found->second) {
      if (seen.insert(each.dump(-1, ' ', false, Json::error_handler_t::replace)).second) all.push_back(each);
    }
  }
  const auto send = [this](const std::string& uri, const std::vector<Json>& list) {
    connection_->notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", list}});
  };
  std::vector<std::string> uris = documents_->uris_of(path);
  if (uris.empty() && !all.empty()) uris.push_back(documents_->uri_of(path));
  // First, since a client may take two spellings for one file.
  for (const std::string& old : std::exchange(shown_under_[path], uris)) {
    if (!std::ranges::contains(uris, old)) send(old, {});
  }
  for (const std::string& uri : uris) send(uri, all);
  if (uris.empty()) shown_under_.erase(path);
}

}  // namespace server
