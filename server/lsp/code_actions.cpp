#include <algorithm>

#include "core/fixes/fix_check.hpp"
#include "core/fixes/layout_fixes.hpp"
#include "core/rules/rule.hpp"
#include "server/lsp/features.hpp"
#include "server/lsp/navigation.hpp"

namespace server {
namespace {

using protocol::Json;

/// Asking for `source` asks for `source.shadelens` too.
bool is_wanted(const Json& context, std::string_view kind) {
  if (!context.contains("only")) return true;
  return std::ranges::any_of(
      context["only"], [kind](const Json& wanted) { return kind.starts_with(wanted.get<std::string>()); });
}

/// The editor waits for the answer, and asks whenever the cursor reaches a finding.
constexpr std::size_t max_tokens_read = 8'000'000;

/// One that cannot be done is shown with its reason, where the editor has a way to.
Json action_of(const core::Fix& fix, std::string_view kind, const Request& request) {
  Json action{{"title", fix.title}, {"kind", kind}};
  if (!fix.edits) action["disabled"] = {{"reason", fix.edits.error().message}};
  for (const core::TextEdit& edit : fix.edits.value_or(std::vector<core::TextEdit>{})) {
    action["edit"]["changes"][request.documents.uri_of(edit.range.file->path())].push_back(
        {{"range", request.client.range_of(edit.range)}, {"newText", edit.text}});
  }
  return action;
}

/// Those on the lines of the request that have a fix.
std::vector<core::Finding> fixable_findings(const Request& request) {
  if (!is_wanted(request.params.at("context"), "quickfix")) return {};
  const auto range = request.params.at("range").get<protocol::Range>();
  std::vector<core::Finding> findings = core::rules::run_rules(request.document.facts);
  std::erase_if(findings, [&](const core::Finding& finding) {
    const std::uint32_t line = finding.range.file->line_of(finding.range.begin) - 1;
    return core::rules::rule_named(finding.rule).value()->fix == nullptr ||
           finding.range.file != request.document.units.front().file.get() || line < range.start.line ||
           line > range.end.line;
  });
  return findings;
}

std::vector<Json> edit_actions(const Request& request, bool wants_rewrites) {
  const core::Unit& unit = request.document.units.front();
  const std::vector<core::Finding> findings = fixable_findings(request);
  const auto cursor =
      static_cast<core::SourceOffset>(protocol::LineIndex{unit.file->text(), request.client.encoding}.offset_of(
          request.params.at("range").get<protocol::Range>().start));
  const core::SourceRange place{unit.file.get(), cursor, cursor};
  wants_rewrites = wants_rewrites && struct_around(request.document.facts.front(), place);
  if (findings.empty() && !wants_rewrites) return {};

  core::FixProject& project = request.documents.fix_project();
  project.workspace().files().remove_all_overlays();
  copy_open_files(request.documents, project.workspace());
  project.mark_stale();
  project.open(unit, request.settings.shaders, max_tokens_read);
  const core::FixContext context{request.document.facts, unit.declarations.get(), &project};

  std::vector<core::Fix> fixes;
  const auto add = [&fixes](std::optional<core::Fix> fix) {
    if (fix && !std::ranges::contains(fixes, fix->title, &core::Fix::title)) fixes.push_back(std::move(*fix));
  };
  for (const core::Finding& finding : findings)
    add(core::rules::rule_named(finding.rule).value()->fix(context, finding));
  const std::size_t quick_fixes = fixes.size();
  if (wants_rewrites) std::ranges::for_each(layout_fixes_at(context, place), add);
  check_fixes(fixes, context, core::rules::faults_in);

  std::vector<Json> actions;
  for (std::size_t at = 0; at < fixes.size(); ++at) {
    if (fixes[at].edits || request.client.shows_disabled_actions)
      actions.push_back(action_of(fixes[at], at < quick_fixes ? "quickfix" : "refactor.rewrite", request));
  }
  return actions;
}

}  // namespace

Json code_actions(const Request& request) {
  const Json& context = request.params.at("context");
  if (request.document.units.empty()) return Json::array();
  // Editors also ask at every move of the cursor. What answers no finding would light their bulb all the time.
  constexpr int automatic = 2;
  const bool is_invoked = context.value("triggerKind", 1) != automatic;
  std::vector<Json> all = edit_actions(request, is_invoked && is_wanted(context, "refactor.rewrite"));
  if (is_invoked && is_wanted(context, "source.shadelens"))
    all.append_range(choice_actions(request.document, request.documents));
  return all;
}

}  // namespace server
