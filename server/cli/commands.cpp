#include "server/cli/commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <ranges>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "server/cli/batch.hpp"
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
          .paths = &batch.paths,
          .colour = wants_colour()};
}

int complain(const std::string& message) {
  std::cerr << "shadelens: " << printable(message) << '\n';
  return exit_status::failed;
}

/// One path that cannot be read does not cost the others their report.
int finish(const Batch& batch, const std::string& report, int status) {
  if (batch.file_count > 0 && !(std::cout << report << std::flush))
    status = complain("cannot write the report");
  for (const std::string& error : batch.errors) status = complain(error);
  return status;
}

}  // namespace

int inspect(const Arguments& arguments) {
  const Batch batch = check_paths(arguments);
  const Report report = report_of(batch);
  return finish(batch, arguments.format == Format::json ? inspect_json(report) : inspect_text(report),
                exit_status::clean);
}

int lint(const Arguments& arguments) {
  const Batch batch = check_paths(arguments);
  const Report report = report_of(batch);
  const std::vector<core::Finding> findings = core::rules::run_rules(batch.shaders);
  const bool fails = std::ranges::any_of(findings, [&](const core::Finding& finding) {
    return finding.severity <= core::Severity::warning ||
           (arguments.strict && finding.rule == core::rules::checks_limited().name);
  });
  return finish(batch,
                arguments.format == Format::json ? lint_json(report, findings) : lint_text(report, findings),
                fails ? exit_status::findings : exit_status::clean);
}

int explain(const Arguments& arguments) {
  using core::rules::Rule;
  const std::vector<Rule>& rules = core::rules::all_rules();
  if (arguments.rule_to_explain.empty()) {
    for (const Rule& rule : rules)
      std::cout << std::format("{:<17}{:<9}{}\n", rule.name, name_of(rule.severity), rule.what);
    return exit_status::clean;
  }
  const auto rule = std::ranges::find(rules, arguments.rule_to_explain, &Rule::name);
  if (rule == rules.end()) {
    return complain(std::format("'{}' is not a rule: use one of {}", arguments.rule_to_explain,
                                core::join(rules | std::views::transform(&Rule::name), ", ")));
  }
  std::cout << std::format("## {}\n\nDefault: {}. {}\n\nWhy: {}\n\nWhat to do: {}\n", rule->name,
                           name_of(rule->severity), rule->what, rule->why, rule->instead);
  return exit_status::clean;
}

}  // namespace server
