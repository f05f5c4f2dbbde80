#include <fmt/format.h>
#include <algorithm>
#include <limits>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "server/render/comparison_table.hpp"
#include "server/render/entry_text.hpp"
#include "server/render/host_text.hpp"
#include "server/render/report.hpp"
#include "server/render/usage_text.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

using core::Finding;
using core::Severity;

constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";
/// A generated shader can be one long line; this much of it is quoted on either side.
constexpr std::size_t max_context_bytes = 160;

std::string styled(const Report& report, std::string_view style, std::string_view text) {
  return report.colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, printable(text)) : printable(text);
}

std::string_view style_of(Severity severity) {
  static constexpr auto styles = core::names("1;31", "1;33", "1;34", "1;36");
  return styles.at(std::to_underlying(severity));
}

std::string quoted_finding(const Report& report, const Finding& finding) {
  const core::SourceFile& file = *finding.range.file;
  const core::LineColumn start = file.position_of(finding.range.begin);
  const std::string_view line = file.line_text(start.line);
  const std::size_t column = std::min<std::size_t>(
      finding.range.begin - std::min(finding.range.begin, file.line_start(start.line)), line.size());
  const std::size_t from = column - std::min(column, max_context_bytes);
  const std::string_view after = line.substr(column, max_context_bytes);

  // Tabs are kept, so that the caret lines up at any tab width.
  std::string indent;
  for (std::string_view before = line.substr(from, column - from); !before.empty();
       before.remove_prefix(core::character_size(before))) {
    indent += before.front() == '\t' ? '\t' : ' ';
  }
  std::string caret(std::max<std::size_t>(
                        core::count_characters(after.substr(0, finding.range.end - finding.range.begin)), 1),
                    '~');
  caret.front() = '^';

  const std::string_view style = style_of(finding.severity);
  // A binary has no lines to quote.
  if (file.text().empty())
    return fmt::format("{} {} {} {}\n", styled(report, bold, report.paths->of(file) + ":"),
                       styled(report, style, fmt::format("{}:", name_of(finding.severity))),
                       printable(finding.message), styled(report, dim, fmt::format("[{}]", finding.rule)));
  const std::string number = fmt::format("{:>5}", start.line);
  return fmt::format(
      "{} {} {} {}\n{} | {}\n{} | {}{}\n",
      styled(report, bold, fmt::format("{}:{}:{}:", report.paths->of(file), start.line, start.column)),
      styled(report, style, fmt::format("{}:", name_of(finding.severity))),
      printable(message_with_scope(finding)), styled(report, dim, fmt::format("[{}]", finding.rule)), number,
      printable(line.substr(from, column - from + after.size())), std::string(number.size(), ' '), indent,
      styled(report, style, caret));
}

std::string finding_text(const Report& report, const Finding& finding) {
  std::string text = quoted_finding(report, finding);
  for (const auto& [range, message] : finding.related) {
    const core::LineColumn start = range.file->position_of(range.begin);
    text += fmt::format(
        "{} note: {}\n",
        styled(report, bold, fmt::format("{}:{}:{}:", report.paths->of(*range.file), start.line, start.column)),
        printable(message));
  }
  return text;
}

std::string indented(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line.empty() ? "\n" : fmt::format("    {}\n", printable(line));
  return text;
}

std::string layout_text(const core::BufferLayout& buffer) {
  const std::string heading = fmt::format(
      "{}: {}{}, {} ({})", buffer.name, size_text(*buffer.root, buffer.size),
      buffer.is_element && buffer.size ? " per element" : "", buffer.packing, buffer.packing_origin);
  if (buffer.root->members.empty())
    return buffer.size ? indented({heading}) : indented({heading, buffer.root->why_unknown});
  return indented({heading}) + indented(layout_table(*buffer.root, std::numeric_limits<std::size_t>::max()));
}

std::string structs_text(const Report& report, const core::ShaderFacts& shader) {
  std::string text;
  for (const core::BufferLayout& layout :
       report.packing ? loose_structs(shader, *report.packing) : std::vector<core::BufferLayout>{})
    text += fmt::format("\n  {} (struct)\n{}", styled(report, bold, layout.name), layout_text(layout));
  for (const core::PackingComparison& comparison :
       report.compares_packings ? compare_own_types(shader) : std::vector<core::PackingComparison>{}) {
    text += fmt::format("\n  {} under each rule\n", styled(report, bold, comparison.name));
    text += indented(comparison_table(comparison, std::numeric_limits<std::size_t>::max()));
    if (!comparison.remark.empty()) text += indented({comparison.remark});
  }
  return text;
}

std::string resource_text(const Report& report, const core::ShaderFacts& shader,
                          const core::Resource& resource) {
  const std::string owner = resource.entry_point.empty() ? "" : ", for " + resource.entry_point;
  std::string text = fmt::format(
      "\n  {} {}\n", styled(report, bold, resource.name),
      printable(fmt::format("({}{}): {}", name_of(resource.kind), owner, explained_slot_text(resource))));
  if (!resource.is_repeat) text += indented(root_lines(shader, resource));
  if (resource.image) text += indented({format_text(resource)});
  if (resource.used == false)
    text += indented({resource.referenced == true ? "dropped by the compiler" : "unused"});
  if (resource.layout) text += layout_text(*resource.layout);
  if (const std::optional<core::Lowering>& lowering = resource.lowering) {
    const bool lowers = lowering->kind != core::LoweringKind::unresolved;
    text +=
        fmt::format("    {} {}\n", lowers ? "Slang lowers it to" : "Slang cannot lower it; its pointer form is",
                    printable(lowering->declaration));
    if (!lowering->note.empty()) text += indented({lowering->note});
  }
  return text;
}

std::string load_text(const Report& report, const core::HostLoad& load) {
  const char* verdict = load.agrees ? "the host provides all that it uses" : "the host's bindings differ";
  return fmt::format("  {}\n",
                     printable(fmt::format(
                         "{}loaded at {}:{}: {}", load.entry_point.empty() ? "" : load.entry_point + " is ",
                         report.paths->of({load.path, ""}), load.line,
                         load.why_unchecked.empty() ? verdict : "bindings unchecked: " + load.why_unchecked)));
}

}  // namespace

std::string inspect_text(const Report& report) {
  std::vector<std::string> sections;
  for (const core::ShaderFacts& shader : report.shaders) {
    std::string text = styled(report, bold, report.paths->of(*shader.file)) + "\n";
    for (const core::Assumption& assumption : shader.assumptions) {
      text += fmt::format("  {}: {} {}\n", assumption.subject, printable(assumption.value),
                          styled(report, dim, "(" + assumption.origin + ")"));
    }
    for (const auto& [entry, use] : std::views::zip(shader.entry_points, shader.uses)) {
      text += fmt::format("  entry point: {} ({}){}\n", printable(entry.name),
                          entry.stage ? name_of(*entry.stage) : "stage unknown",
                          use.ranges ? ", uses " + ranges_text(use) : "");
      text += indented(size_lines(use));
      if (use.root_signature) text += indented(parameter_lines(*use.root_signature));
    }
    for (const core::HostLoad& load : shader.host_loads) text += load_text(report, load);
    if (!shader.doubt.empty()) text += fmt::format("  resources may be missing: {}\n", printable(shader.doubt));
    for (const core::Resource& resource : shader.resources)
      text += resource_text(report, shader, resource) + indented(twin_lines(shader, resource));
    text += structs_text(report, shader);
    for (const Finding& finding : core::rules::run_rules_on(shader, report.shaders))
      text += "\n" + finding_text(report, finding);
    sections.push_back(std::move(text));
  }
  return core::join(sections, "\n");
}

std::string lint_text(const Report& report, std::span<const Finding> findings) {
  std::string text;
  for (const Finding& finding : findings) text += finding_text(report, finding) + "\n";
  const auto count = [findings](Severity severity) {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
  };
  std::vector<std::string> parts{fmt::format("{}: {}, {}, {}", counted(report.file_count, "file"),
                                             counted(count(Severity::error), "error"),
                                             counted(count(Severity::warning), "warning"),
                                             counted(count(Severity::info) + count(Severity::hint), "note"))};
  if (report.accepted_count > 0) parts.push_back(fmt::format("{} more in the baseline", report.accepted_count));
  parts.append_range(unchecked_text(report));
  if (!report.errors.empty())
    parts.push_back(fmt::format("{} on standard error", counted(report.errors.size(), "failure")));
  return text + core::join(parts, "; ") + "\n";
}

std::vector<std::string> unchecked_text(const Report& report) {
  std::vector<std::string> parts;
  if (report.not_compiled_count > 0)
    parts.push_back(fmt::format("{} not compiled", counted(report.not_compiled_count, "file")));
  std::vector<std::string> kinds;
  for (const auto& [extension, count] : report.skipped) kinds.push_back(fmt::format("{} {}", count, extension));
  if (!kinds.empty()) parts.push_back("skipped " + core::join(kinds, ", "));
  return parts;
}

}  // namespace server
