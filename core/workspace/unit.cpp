#include "core/workspace/unit.hpp"

#include <algorithm>

#include "core/analysis/resources.hpp"
#include "core/base/text.hpp"
#include "core/project/configuration.hpp"
#include "core/project/file_kind.hpp"
#include "core/reader/reachability.hpp"
#include "core/reader/skeleton.hpp"
#include "core/workspace/compiler_problems.hpp"
#include "core/workspace/missing_defines.hpp"

namespace core {

namespace {

CompileGoal final_goal(const Unit& unit) {
  // HLSL needs generated code only to learn what is used, which only automatic D3D registers depend on.
  const bool checks_suffice = unit.language() == Language::hlsl && !analyze(unit, nullptr).awaits_compiler;
  return checks_suffice ? CompileGoal::check : CompileGoal::generate;
}

std::optional<std::vector<CompiledResource>> resources_of_skeleton(const Unit& unit, Compiler& compiler) {
  // Slang stops at the first module with an error, so each that has one takes a round.
  constexpr int max_rounds = 16;
  CompileRequest request = *unit.request;
  request.goal = CompileGoal::check;
  request.defines.clear();
  request.preamble.clear();
  Skeleton skeleton{*unit.declarations};
  for (int round = 1;; ++round) {
    request.unsaved = skeleton.files();
    CompileResult result = compiler.compile(request);
    if (result.resources || round == max_rounds || !skeleton.drop_causes_of(result.messages))
      return std::move(result.resources);
  }
}

CompileResult compile(const Unit& unit, Compiler& compiler, CompileGoal goal) {
  if (!unit.request) return {};
  CompileRequest request = *unit.request;
  request.goal = goal;
  // Without one of its includes, a file only gives a cascade of errors.
  CompileResult result =
      unit.declarations->sources.problems.empty() ? compiler.compile(request) : CompileResult{};
  // Slang's SPIR-V back end crashes on some valid HLSL, which says nothing about the shader.
  if (unit.language() == Language::hlsl && goal == CompileGoal::generate &&
      result.has(ProblemKind::compiler_failed)) {
    return compile(unit, compiler, CompileGoal::check);
  }
  if (unit.language() == Language::slang && !result.resources && !result.has(ProblemKind::compiler_failed))
    result.resources = resources_of_skeleton(unit, compiler);
  return result;
}

std::vector<Problem> compiler_verdict(const Unit& unit, const CompileResult& compiled) {
  std::vector<Problem> problems = problems_from(compiled.messages, *unit.declarations);
  const auto undeclared = std::ranges::find_if(problems, is_about_undeclared_name);
  if (undeclared == problems.end() || unit.borrows_context() || !has_header_extension(unit.file->path()))
    return without_cascade(std::move(problems), *unit.declarations);
  return {
      {ProblemKind::checks_limited, undeclared->range,
       std::format(
           "compile errors are not checked: '{}' may come from a file that includes this one, and no shader in "
           "the project does. Name one in \"context\" in shadelens.json",
           quoted_word(undeclared->message))}};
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
  if (before.declarations->options().conventions != after.declarations->options().conventions) return false;
  if (Skeleton{*before.declarations}.files() != Skeleton{*after.declarations}.files()) return false;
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
  ShaderFacts facts{.file = unit.file,
                    .files = unit.configuration->files(),
                    .language = unit.language(),
                    .target = unit.target(),
                    .variant = unit.variant,
                    .policy = unit.policy,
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
  facts.problems.append_range(unit.configuration->problems);
  if (compiled != nullptr) facts.problems.append_range(compiler_verdict(unit, *compiled));
  return facts;
}

}  // namespace core
