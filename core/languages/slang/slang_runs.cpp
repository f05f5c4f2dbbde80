#include "core/languages/slang/slang_runs.hpp"

#include <algorithm>

#include "core/languages/slang/slang_verdict.hpp"
#include "core/sema/skeleton.hpp"

namespace core {
namespace {

/// Use is read from SPIR-V, whatever the target. What goes wrong with that is no verdict on the shader.
void add_usage_from_spirv(CompileResult& result, CompileRequest request, Compiler& compiler) {
  request.target = Target::vulkan;
  result.usage = compiler.compile(request).usage;
}

std::optional<std::vector<CompiledResource>> resources_of_skeleton(CompileRequest request,
                                                                   const Declarations& source,
                                                                   Compiler& compiler) {
  // Slang stops at the first module with an error, so each that has one takes a round.
  constexpr int max_rounds = 16;
  request.goal = CompileGoal::check;
  request.defines.clear();
  request.preamble.clear();
  Skeleton skeleton{source};
  for (int round = 1;; ++round) {
    request.unsaved = skeleton.files();
    CompileResult result = compiler.compile(request);
    if (result.resources || round == max_rounds || !skeleton.drop_causes_of(result.messages))
      return std::move(result.resources);
  }
}

/// Compiles again for as long as a macro cures an error. Gives the errors that were cured.
std::vector<CompilerMessage> cure_newer_rules(CompileResult& result, CompileRequest& request,
                                              const Declarations& declarations, Compiler& compiler) {
  constexpr int max_rounds = 4;
  std::vector<CompilerMessage> cured;
  for (int round = 0; round < max_rounds; ++round) {
    const std::vector<Define> cures = cures_for_newer_rules(result.messages, declarations);
    if (cures.empty()) break;
    std::ranges::copy_if(result.messages, std::back_inserter(cured), [&](const CompilerMessage& message) {
      return !cures_for_newer_rules({message}, declarations).empty();
    });
    request.defines.append_range(cures);
    result = compiler.compile(request);
  }
  return cured;
}

}  // namespace

CompileResult run_slang(CompileRequest request, const Declarations& source, Compiler& compiler,
                        const CompileResult* previous) {
  // Without one of its includes, a file only gives a cascade of errors.
  const bool is_whole = source.sources.problems.empty();
  CompileResult result = is_whole ? compiler.compile(request) : CompileResult{};
  const std::vector<CompilerMessage> cured = cure_newer_rules(result, request, source, compiler);
  if (!result.resources && previous != nullptr) result.resources = previous->resources;
  if (!result.resources && !result.has(ProblemKind::compiler_failed))
    result.resources = resources_of_skeleton(request, source, compiler);
  const bool has_code = is_whole && request.goal == CompileGoal::generate && !result.has_failed() &&
                        !request.entry_points.empty();
  if (has_code && request.target != Target::vulkan) add_usage_from_spirv(result, request, compiler);
  result.messages.insert(result.messages.begin(), cured.begin(), cured.end());
  return result;
}

}  // namespace core
