// Our checker of HLSL against a real DXC, on real files as they are and with one slip in them.
#include <fmt/format.h>
#include <map>
#include <ranges>

#include "core/base/text.hpp"
#include "tests/corpus/each_file.hpp"
#include "tests/corpus/measures.hpp"
#include "tests/dxc/mutants.hpp"
#include "tests/dxc/verdicts.hpp"

namespace corpus {
namespace {

struct Trial {
  std::string_view kind;
  std::string place;
  tests::ErrorVerdicts verdicts;
};

std::vector<Trial> try_file(const std::string& dxc, const core::Path& path, const MutationOptions& options,
                            const core::UserSettings& user, core::Workspace& workspace,
                            core::Compiler& compiler) {
  const core::Result<tests::ErrorVerdicts> original =
      tests::error_verdicts(dxc, path, user, workspace, compiler);
  if (!original || !original->dxcs.empty()) return {};
  std::vector<Trial> trials{{"unchanged", shown_path(path), *original}};
  const core::Unit unit = workspace.read(path, user).value().front();
  const std::string name = fmt::format("{}/{}", path.parent().name(), path.name());
  tests::Dice dice{std::ranges::fold_left(name, options.seed,
                                          [](std::uint32_t sum, char letter) { return (sum * 31) + letter; })};
  for (std::uint32_t count = 0; count < options.per_file; ++count) {
    const std::optional<tests::Mutant> mutant = tests::mutate(unit, dice);
    if (!mutant) break;
    workspace.files().set_overlay(mutant->path, mutant->text);
    if (const auto verdicts = tests::error_verdicts(dxc, path, user, workspace, compiler)) {
      const core::SourceFile changed{mutant->path, mutant->text};
      trials.push_back({mutant->kind,
                        fmt::format("{}:{}: `{}`", shown_path(mutant->path), mutant->line,
                                    core::trim(changed.line_text(mutant->line))),
                        *verdicts});
    }
    workspace.files().remove_all_overlays();
  }
  return trials;
}

struct Score {
  std::size_t accepted = 0;
  std::size_t false_errors = 0;
  std::size_t rejected = 0;
  std::size_t reported = 0;

  void add(const tests::ErrorVerdicts& verdicts) {
    ++(verdicts.dxcs.empty() ? accepted : rejected);
    if (!verdicts.ours.empty()) ++(verdicts.dxcs.empty() ? false_errors : reported);
  }
};

}  // namespace

bool has_no_false_error(const std::string& dxc, const std::vector<core::Path>& files,
                        const MutationOptions& options, const server::Arguments& arguments) {
  std::vector<std::vector<Trial>> trials(files.size());
  for_each_file(files.size(), arguments,
                [&](std::size_t at, core::Workspace& workspace, core::Compiler& compiler) {
                  trials[at] = try_file(dxc, files[at], options, arguments.user, workspace, compiler);
                });
  std::map<std::string_view, Score> by_kind;
  Score all;
  for (const Trial& trial : trials | std::views::join) {
    const auto& [ours, dxcs] = trial.verdicts;
    if (ours.empty() != dxcs.empty())
      fmt::println("{}, {}: {}\n    {}{}", ours.empty() ? "missed" : "false error", trial.kind, trial.place,
                   ours, dxcs);
    by_kind[trial.kind].add(trial.verdicts);
    all.add(trial.verdicts);
  }
  const auto print = [](std::string_view kind, const Score& score) {
    fmt::println("{}: an error in {} of the {} that DXC rejects, and in {} of the {} that it accepts", kind,
                 score.reported, score.rejected, score.false_errors, score.accepted);
  };
  for (const auto& [kind, score] : by_kind) print(kind, score);
  print("all", all);
  return all.false_errors == 0;
}

}  // namespace corpus
