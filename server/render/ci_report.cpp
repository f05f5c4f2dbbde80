// The formats that CI and build systems read. In each, whatever a shader or its path says stays text.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/rules/rule.hpp"
#include "protocol/uri.hpp"
#include "server/render/report.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

using core::Finding;
using Json = nlohmann::ordered_json;

std::string_view level_of(core::Severity severity, std::string_view lowest) {
  return severity <= core::Severity::warning ? name_of(severity) : lowest;
}

/// SARIF 2.1.0, 3.11.5 and 3.11.6: braces are placeholders, and `[a](b)` is a link.
Json sarif_text(std::string_view text) {
  const bool could_link = text.contains("](");
  std::string safe;
  for (const char c : printable(text)) {
    if (c == '{' || c == '}') safe += c;
    if (could_link && (c == '[' || c == ']' || c == '\\')) safe += '\\';
    safe += c;
  }
  return {{"text", safe}};
}

Json sarif_rule(const core::rules::Rule& rule) {
  return {{"id", rule.name},
          {"shortDescription", sarif_text(rule.what)},
          {"fullDescription", sarif_text(rule.why)},
          {"help", sarif_text(rule.instead)},
          {"defaultConfiguration", {{"enabled", rule.is_on}, {"level", level_of(rule.severity, "note")}}}};
}

Json sarif_location(const Report& report, const core::SourceRange& range) {
  constexpr std::string_view scheme = "file:///";
  const std::string path = report.paths->in_repository(*range.file);
  const core::LineColumn start = range.file->position_of(range.begin);
  const core::LineColumn end = range.file->position_of(range.end);
  return {{"physicalLocation",
           {{"artifactLocation",
             {{"uri", core::is_absolute(path) ? protocol::uri_of_path(path)
                                              : protocol::uri_of_path("/" + path).substr(scheme.size())}}},
            {"region",
             {{"startLine", start.line},
              {"startColumn", start.column},
              {"endLine", end.line},
              {"endColumn", end.column}}}}}};
}

std::string percent_encoded(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char c : text) safe += special.contains(c) ? fmt::format("%{:02X}", c) : std::string{c};
  return printable(safe);
}

/// In full, since MSBuild would take a relative path from the project's folder.
std::string msvc_place(const core::SourceRange& range) {
  const core::LineColumn start = range.file->position_of(range.begin);
  std::string path = printable(range.file->path().text());
  std::ranges::replace(path, '/', static_cast<char>(std::filesystem::path::preferred_separator));
  return fmt::format("{}({},{})", path, start.line, start.column);
}

}  // namespace

std::string lint_sarif(const Report& report, std::span<const Finding> findings) {
  Json rules = Json::array();
  for (const core::rules::Rule& rule : core::rules::all_rules()) rules.push_back(sarif_rule(rule));
  Json results = Json::array();
  for (const Finding& finding : findings) {
    results.push_back({{"ruleId", finding.rule},
                       {"level", level_of(finding.severity, "note")},
                       {"message", sarif_text(message_with_scope(finding))},
                       {"locations", Json::array({sarif_location(report, finding.range)})}});
    for (const core::Related& other : finding.related) {
      Json location = sarif_location(report, other.range);
      location["message"] = sarif_text(other.message);
      results.back()["relatedLocations"].push_back(std::move(location));
    }
  }
  Json notifications = Json::array();
  for (const std::string& error : report.errors)
    notifications.push_back({{"level", "error"}, {"message", sarif_text(error)}});
  for (const std::string& note : unchecked_text(report))
    notifications.push_back({{"level", "note"}, {"message", sarif_text(note)}});
  const Json invocation{{"executionSuccessful", report.errors.empty()},
                        {"toolExecutionNotifications", notifications}};
  const Json run{
      {"tool",
       {{"driver", {{"name", "shadelens"}, {"version", SHADELENS_VERSION}, {"rules", std::move(rules)}}}}},
      {"invocations", Json::array({invocation})},
      {"columnKind", "unicodeCodePoints"},
      {"results", std::move(results)}};
  const Json log{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Json::array({run})}};
  return log.dump(2) + "\n";
}

std::string lint_github(const Report& report, std::span<const Finding> findings) {
  std::string text;
  for (const Finding& finding : findings) {
    const core::SourceFile& file = *finding.range.file;
    const core::LineColumn start = file.position_of(finding.range.begin);
    const core::LineColumn end = file.position_of(finding.range.end);
    // GitHub takes columns only within one line.
    const std::string extent = start.line == end.line
                                   ? fmt::format("col={},endColumn={}", start.column, end.column)
                                   : fmt::format("endLine={}", end.line);
    text += fmt::format("::{} file={},line={},{},title={}::{}\n", level_of(finding.severity, "notice"),
                        percent_encoded(report.paths->in_repository(file), "%\r\n:,"), start.line, extent,
                        finding.rule, percent_encoded(message_with_scope(finding), "%\r\n"));
  }
  return text;
}

std::string lint_msvc(std::span<const Finding> findings) {
  std::string text;
  for (const Finding& finding : findings) {
    text += fmt::format("{}: {} {}: {}\n", msvc_place(finding.range), level_of(finding.severity, "note"),
                        finding.rule, printable(message_with_scope(finding)));
    for (const core::Related& other : finding.related)
      text += fmt::format("{}: note: {}\n", msvc_place(other.range), printable(other.message));
  }
  return text;
}

}  // namespace server
