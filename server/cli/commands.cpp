#include "server/cli/commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <ranges>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "server/cli/autofix.hpp"
#include "server/cli/baseline.hpp"
#include "server/cli/batch.hpp"
#include "server/render/diagram.hpp"
#include "server/render/wording.hpp"
#include "server/workers/platform.hpp"

namespace server {
namespace {

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return platform::stdout_is_terminal() && (refusal == nullptr || *refusal == '\0');
}

Report report_of(const Batch& batch) {
  return {.shaders = batch.shaders,
          .file_count = batch.file_count,
          .errors = batch.errors,
          .paths = &batch.paths,
          .colour = wants_colour()};
}

/// One path that cannot be read does not cost the others their report.
int finish(const Batch& batch, const std::string& report, int status) {
  if ((batch.file_count > 0 || batch.errors.empty()) && !(std::cout << report << std::flush))
    status = complain("cannot write the report");
  for (const std::string& error : batch.errors) status = complain(error);
  return status;
}

/// What is left to report after the fixes.
Batch fixed(Batch batch, const Arguments& arguments) {
  const FixOutcome outcome = apply_fixes(batch, arguments);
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
    return complain("--diagram draws text, so it cannot be given with --format json");
  const Batch batch = check_paths(arguments);
  Report report = report_of(batch);
  report.rule = arguments.user.settings.rule;
  report.compares_rules = arguments.compares_rules;
  if (arguments.draws_diagrams) return finish(batch, inspect_diagrams(report), exit_status::clean);
  return finish(batch, arguments.format == Format::json ? inspect_json(report) : inspect_text(report),
                exit_status::clean);
}

int lint(const Arguments& arguments) {
  const bool writes_baseline = !arguments.baseline_to_write.empty();
  Baseline baseline{writes_baseline ? arguments.baseline_to_write : arguments.baseline};
  std::error_code ignored;
  if (writes_baseline ? std::filesystem::exists(arguments.baseline_to_write, ignored)
                      : !arguments.baseline.empty()) {
    if (const core::Result<void> read = baseline.read(); !read) return complain(read.error().message);
  }

  Batch batch = check_paths(arguments);
  if (arguments.fixes) batch = fixed(std::move(batch), arguments);
  Report report = report_of(batch);
  std::vector<core::Finding> findings = core::rules::run_rules(batch.shaders);
  if (writes_baseline && batch.errors.empty()) {
    // Some variants of a file say nothing of the findings in its others.
    baseline.accept(findings, batch.shaders, arguments.shard.count > 1 || !arguments.user.variant.empty());
    if (const core::Result<void> written = baseline.write(); !written) return complain(written.error().message);
  } else if (writes_baseline) {
    batch.errors.emplace_back("the baseline was not written");
  }
  report.errors = batch.errors;
  report.accepted_count = baseline.remove_accepted(findings);
  const bool fails = std::ranges::any_of(findings, [&](const core::Finding& finding) {
    return finding.severity <= core::Severity::warning ||
           (arguments.strict && finding.rule == core::rules::checks_limited().name);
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
