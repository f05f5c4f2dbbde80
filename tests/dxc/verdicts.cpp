#include "tests/dxc/verdicts.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/rules/need_of_proof.hpp"
#include "core/rules/rule.hpp"
#include "tests/dxc/answers.hpp"

namespace tests {
namespace {

std::string our_first_error(const core::Unit& unit, core::Compiler& compiler) {
  const auto facts_at = [&](core::CompileGoal goal) {
    return std::vector{analyze(unit, &compile_all({unit}, compiler, goal).front())};
  };
  std::vector<core::ShaderFacts> shaders = facts_at(core::CompileGoal::read);
  if (core::rules::needs_proof_of_use(shaders)) shaders = facts_at(core::CompileGoal::generate);
  const std::vector<core::Finding> findings = core::rules::run_rules(shaders);
  const auto error = std::ranges::find(findings, core::Severity::error, &core::Finding::severity);
  if (error == findings.end()) return {};
  const core::SourceFile& file = *error->range.file;
  return fmt::format("{}:{}: {}", file.path().name(), file.line_of(error->range.begin), error->message);
}

}  // namespace

core::Result<ErrorVerdicts> error_verdicts(const std::string& dxc, const core::Path& path,
                                           core::UserSettings user, core::Workspace& workspace,
                                           core::Compiler& compiler) {
  user.settings.wants_dxc = false;
  const auto alone = workspace.read(path, user);
  user.settings.programs.dxc = dxc;
  const auto judged = workspace.read(path, user);
  if (!alone || !judged || judged->front().borrows_context() || !judged->front().request ||
      !judged->front().request->dxc)
    return core::fail("it is not a shader that DXC compiles");
  const auto answers = ask_dxc(*judged->front().request);
  constexpr std::string_view rejection = "DXC exited with 5: ";
  if (!answers && !answers.error().message.starts_with(rejection)) return std::unexpected(answers.error());
  return ErrorVerdicts{our_first_error(alone->front(), compiler),
                       answers ? "" : answers.error().message.substr(rejection.size())};
}

}  // namespace tests
