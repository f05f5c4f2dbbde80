#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/model/compile.hpp"
#include "core/model/facts.hpp"
#include "core/reader/declarations.hpp"

namespace core {

/// One version of one file, read for one target. It never changes, so any thread may use it.
struct Unit {
  std::shared_ptr<const Declarations> declarations;
  std::vector<Assumption> assumptions;
  std::vector<EntryPoint> entry_points;
  std::optional<RuleChoice> rule;
  std::vector<Problem> problems;  // known without a compiler
  /// Empty when there is nothing to compile, or `problems` says why it cannot be.
  std::optional<CompileRequest> request;

  [[nodiscard]] Language language() const { return declarations->options().language; }
  [[nodiscard]] Target target() const { return declarations->options().target; }
};

/// One result for each unit, going no further than `limit`. Blocks while `compiler` works.
std::vector<CompileResult> compile_all(const std::vector<Unit>& units, Compiler& compiler, CompileGoal limit);

/// Whether two versions of a unit declare, and mention, the same things. If so, what the compiler
/// said of one's resources holds for the other until it has compiled that too.
bool declares_the_same(const Unit& before, const Unit& after);

/// `compiled` is null until the compiler has answered.
ShaderFacts analyze(const Unit& unit, const CompileResult* compiled);

}  // namespace core
