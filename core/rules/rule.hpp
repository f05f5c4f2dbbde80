#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/facts.hpp"

namespace core::rules {

struct Rule;

/// Collects what one rule finds in one shader.
class Findings {
 public:
  Findings(const Rule& rule, const ShaderFacts& shader, std::vector<Finding>& all)
      : rule_(&rule), shader_(&shader), all_(&all) {}

  /// With the rule's usual severity, unless one is given.
  void add(const SourceRange& range, std::string message, std::optional<Severity> severity = std::nullopt);
  /// Passes on what the reader and the compiler said.
  void add_problems(ProblemKind kind);

 private:
  const Rule* rule_;
  const ShaderFacts* shader_;
  std::vector<Finding>* all_;
};

struct Rule {
  std::string_view name;
  Severity severity;
  bool is_on = true;  // unless the settings say otherwise
  std::string_view what;
  std::string_view why;
  std::string_view instead;
  void (*check)(const ShaderFacts&, Findings&);
};

Rule checks_limited();
Rule compile_error();
Rule compile_warning();
Rule compiler_failed();
Rule invalid_setting();
Rule missing_include();
Rule push_constant_overflow();
Rule ssbo_unresolved();

const std::vector<Rule>& all_rules();
Result<const Rule*> rule_named(std::string_view name);

/// What every rule finds in `shaders`, ordered by place. A finding that several targets, variants or
/// including files share is given once. The ranges point into `shaders`.
std::vector<Finding> run_rules(std::span<const ShaderFacts> shaders);

}  // namespace core::rules
