#include "core/workspace/unit.hpp"

#include <algorithm>

#include "core/analysis/resources.hpp"
#include "core/reader/reachability.hpp"
#include "core/reader/skeleton.hpp"
#include "core/workspace/compiler_problems.hpp"

namespace core {

namespace {

CompileGoal final_goal(const Unit& unit) {
  // HLSL needs generated code only to learn what is used, which only automatic D3D registers depend on.
  const bool checks_suffice = unit.language() == Language::hlsl && !analyze(unit, nullptr).awaits_compiler;
  return checks_suffice ? CompileGoal::check : CompileGoal::generate;
}

CompileResult compile(const Unit& unit, Compiler& compiler, CompileGoal goal) {
  if (!unit.request) return {};
  CompileRequest request = *unit.request;
  request.goal = goal;
  CompileResult result = compiler.compile(request);
  // Slang's SPIR-V back end crashes on some valid HLSL, which says nothing about the shader.
  if (unit.language() == Language::hlsl && goal == CompileGoal::generate &&
      result.has(ProblemKind::compiler_failed)) {
    return compile(unit, compiler, CompileGoal::check);
  }
  if (unit.language() == Language::slang && !result.resources && !result.has(ProblemKind::compiler_failed)) {
    request.goal = CompileGoal::check;
    request.unsaved = skeleton_of(*unit.declarations);
    request.defines.clear();
    result.resources = compiler.compile(request).resources;
  }
  return result;
}

}  // namespace

std::vector<CompileResult> compile_all(const std::vector<Unit>& units, Compiler& compiler, CompileGoal limit) {
  std::vector<CompileResult> results;
  for (const Unit& unit : units) {
    // GLSL is compiled for Vulkan whichever target Slang would lower it to.
    const bool repeats = !results.empty() && units[results.size() - 1].request == unit.request;
    results.push_back(repeats ? results.back() : compile(unit, compiler, std::min(limit, final_goal(unit))));
  }
  return results;
}

bool declares_the_same(const Unit& before, const Unit& after) {
  if (before.language() != after.language() || before.target() != after.target()) return false;
  if (before.entry_points != after.entry_points) return false;
  if (skeleton_of(*before.declarations) != skeleton_of(*after.declarations)) return false;
  // Slang's automatic bindings do not depend on use.
  return after.language() == Language::slang ||
         std::ranges::all_of(after.entry_points, [&](const EntryPoint& entry) {
           return reachable_variables(*before.declarations, entry.name) ==
                  reachable_variables(*after.declarations, entry.name);
         });
}

ShaderFacts analyze(const Unit& unit, const CompileResult* compiled) {
  static const CompileResult nothing_to_wait_for;
  if (!unit.request) compiled = &nothing_to_wait_for;

  const Declarations& declarations = *unit.declarations;
  ShaderFacts facts{.file = declarations.main_file(),
                    .language = unit.language(),
                    .target = unit.target(),
                    .assumptions = unit.assumptions,
                    .entry_points = unit.entry_points,
                    .problems = unit.problems};
  for (const auto& lexed : declarations.sources.files) facts.files.push_back(lexed->file);

  const Evidence evidence{.declarations = &declarations, .compiled = compiled, .rule = unit.rule};
  switch (facts.language) {
    case Language::glsl: add_glsl_resources(evidence, facts); break;
    case Language::hlsl: add_hlsl_resources(evidence, facts); break;
    case Language::slang: add_slang_resources(evidence, facts); break;
  }
  if (compiled != nullptr) facts.problems.append_range(problems_from(compiled->messages, declarations));
  return facts;
}

}  // namespace core
