#include "server/cli/commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <ranges>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "server/cli/autofix.hpp"
#include "server/cli/baseline.hpp"
#include "server/cli/baseline_update.hpp"
#include "server/cli/batch.hpp"
#include "server/platform/streams.hpp"
#include "server/render/diagram.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

Report report_of(const Batch& batch) {
  const auto not_compiled =
      std::ranges::count(batch.coverage | std::views::values, false, &ShaderCoverage::is_compiled);
  return {.file_count = batch.coverage.size(),
          .not_compiled_count = static_cast<std::size_t>(not_compiled),
          .skipped = batch.selection.skipped,
          .errors = batch.errors,
          .paths = &batch.selection.names,
          .colour = platform::stdout_takes_colour()};
}

/// One path that cannot be read does not cost the others their report.
int finish(const Batch& batch, std::string_view report, int status) {
  if ((!batch.coverage.empty() || batch.errors.empty()) && !(std::cout << report << std::flush))
    status = complain("cannot write the report: check where standard output leads");
  for (const std::string& warning : batch.selection.warnings)
    std::cerr << "shadelens: warning: " << printable(warning) << '\n';
  for (const std::string& error : batch.errors) status = complain(error);
  return status;
}

std::string inspect_part(const Arguments& arguments, const Report& report) {
  if (arguments.draws_diagrams) return inspect_diagrams(report);
  return arguments.format == Format::json ? inspect_json_units(report) : inspect_text(report);
}

/// What is left to report after the fixes.
Batch fixed(Batch batch, const Arguments& arguments) {
  const FixOutcome outcome = apply_fixes(batch, arguments);
  for (const std::string& refusal : outcome.refusals) std::cerr << "shadelens: " << printable(refusal) << '\n';
  if (outcome.file_count > 0) {
    std::cerr << fmt::format("shadelens: applied {} to {}\n", counted(outcome.fix_count, "fix", "fixes"),
                             counted(outcome.file_count, "file"));
    batch = check_paths(arguments);
  }
  batch.errors.append_range(outcome.errors);
  return batch;
}

std::string lint_report(Format format, const Report& report, std::span<const core::Finding> findings) {
  switch (format) {
    case Format::json: return lint_json(report, findings);
    case Format::sarif: return lint_sarif(report, findings);
    case Format::github: return lint_github(report, findings);
    case Format::msvc: return lint_msvc(findings);
    default: return lint_text(report, findings);
  }
}

}  // namespace

int complain(const std::string& message) {
  std::cerr << "shadelens: " << printable(message) << '\n';
  return exit_status::failed;
}

int inspect(const Arguments& arguments) {
  if (arguments.draws_diagrams && arguments.format != Format::text)
    return complain("--diagram draws text, so it cannot be given with --format json: leave one out");
  const bool is_json = arguments.format == Format::json;
  const std::string_view separator = is_json ? ",\n" : "\n";
  std::string start{is_json ? inspect_json_start : ""};  // until it is printed
  bool is_first = true;
  const Batch batch =
      check_paths(arguments, [&](std::span<const core::ShaderFacts> shaders, const PathNames& paths) {
        if (shaders.empty()) return;
        const Report report{.shaders = shaders,
                            .paths = &paths,
                            .colour = platform::stdout_takes_colour(),
                            .packing = arguments.user.settings.packing,
                            .compares_packings = arguments.compares_packings};
        std::cout << (std::exchange(is_first, false) ? std::exchange(start, "") : std::string{separator})
                  << inspect_part(arguments, report) << std::flush;
      });
  return finish(batch, start.append(is_json ? inspect_json_end : ""), exit_status::clean);
}

int lint(const Arguments& arguments) {
  const bool writes_baseline = !arguments.baseline_to_write.empty();
  Baseline baseline{writes_baseline ? arguments.baseline_to_write : arguments.baseline};
  if (writes_baseline || !arguments.baseline.empty()) {
    const core::Result<void> read = writes_baseline ? read_for_update(baseline, arguments) : baseline.read();
    if (!read) return complain(read.error().message);
  }

  Batch batch = check_paths(arguments);
  if (arguments.fixes) batch = fixed(std::move(batch), arguments);
  using enum core::rules::VariantNames;
  std::vector<core::Finding> findings =
      batch.findings(arguments.format == Format::json ? all : when_some_are_spared);
  if (writes_baseline && batch.errors.empty()) {
    const core::Result<void> written = update_baseline(baseline, findings, batch, arguments);
    if (!written) return complain(written.error().message);
  } else if (writes_baseline) {
    batch.errors.emplace_back("the baseline was not written: mend the errors above, and run it again");
  }
  Report report = report_of(batch);
  report.accepted_count = baseline.remove_accepted(findings);
  const bool fails = std::ranges::any_of(findings, [&](const core::Finding& finding) {
    return finding.severity <= core::Severity::warning ||
           (arguments.strict && finding.rule == core::rules::checks_limited().name &&
            finding.cause != core::Cause::found_twin);
  });
  return finish(batch, lint_report(arguments.format, report, findings),
                fails ? exit_status::findings : exit_status::clean);
}

int explain(const Arguments& arguments) {
  using core::rules::Rule;
  const std::vector<Rule>& rules = core::rules::all_rules();
  if (arguments.rule_to_explain.empty()) {
    for (const Rule& rule : rules)
      std::cout << fmt::format("{:<25}{:<9}{}\n", rule.name, rule.is_on ? name_of(rule.severity) : "off",
                               rule.what);
    return exit_status::clean;
  }
  const core::Result<const Rule*> named = core::rules::rule_named(arguments.rule_to_explain);
  if (!named) return complain(named.error().message);
  const Rule& rule = **named;
  std::cout << fmt::format("## {}\n\nDefault: {}{}. {}\n\nWhy: {}\n\nWhat to do: {}\n", rule.name,
                           rule.is_on ? "" : "off; when on, ", name_of(rule.severity), rule.what, rule.why,
                           rule.instead);
  return exit_status::clean;
}

}  // namespace server
