// Measures shadelens on real shaders. It takes the paths and flags of `shadelens inspect`.
#include <algorithm>
#include <atomic>
#include <iostream>
#include <map>
#include <print>
#include <random>
#include <set>
#include <thread>

#include "core/analysis/struct_uses.hpp"
#include "core/base/text.hpp"
#include "core/reader/locals.hpp"
#include "core/rules/rule.hpp"
#include "core/workspace/workspace.hpp"
#include "server/cli/batch.hpp"
#include "server/workers/platform.hpp"
#include "server/workers/worker_compiler.hpp"
#include "server/workers/worker_main.hpp"

namespace {

using Verdicts = std::map<std::string, std::string>;  // why each file falls short, by path

/// Why some offset is unknown, or empty.
std::string gap_in_layouts(const core::ShaderFacts& shader) {
  if (!shader.doubt.empty() && !shader.doubt.contains("is missing")) return shader.doubt;
  for (const core::StructUse& use : struct_uses(shader)) {
    for (const core::MemberLayout& member : use.layout->members) {
      if (!member.offset) return std::format("{}: {}", member.field->name, member.why_unknown);
    }
  }
  return {};
}

/// Why some slot that the source decides is unknown, or empty.
std::string gap_in_slots(const core::ShaderFacts& shader) {
  for (const core::Resource& resource : shader.resources) {
    const core::Slot& slot = resource.slot;
    const bool has_none =
        slot.note.contains("unused") || slot.note.contains("no buffer") || slot.note.contains("application");
    if (slot.slot_class && !slot.index && !has_none) return std::format("{}: {}", resource.name, slot.note);
  }
  return shader.doubt;
}

/// The uses of variables and the calls in function bodies, in the file itself if it has any.
std::vector<core::SourceRange> names_in_bodies(const core::Unit& unit) {
  const core::Declarations& source = *unit.declarations;
  std::vector<core::SourceRange> own;
  std::vector<core::SourceRange> included;
  for (const core::Function& function : source.functions) {
    const core::Locals locals{source, function};
    for (core::TokenIndex at = function.body.begin; at < function.body.end; ++at) {
      const core::Token& token = source.token(at);
      // A macro's argument may be dropped or pasted, so it is not always a use.
      if (!token.is_name() || token.from_macro || source.token(at - 1).from_macro ||
          source.token(at - 1).is("["))
        continue;
      const core::Local* local = locals.find(token.text, at);
      const bool is_variable =
          local != nullptr ? local->scope.begin != at
                           : source.symbols.find(source.symbols.globals, token.text, function.scope) != nullptr;
      const bool is_call = source.token(at + 1).is("(") &&
                           !core::is_one_of(token.text, {"if", "for", "while", "switch", "return"});
      if (is_variable || is_call) (token.range.file == unit.file.get() ? own : included).push_back(token.range);
    }
  }
  return own.empty() ? included : own;
}

/// Misspells one name. Gives nothing when there is none, and an empty text when an error is reported on its
/// line.
std::optional<std::string> seed_typo(const std::string& path, const core::UserSettings& user,
                                     core::Workspace& workspace, core::Compiler& compiler) {
  const auto units = workspace.read(path, user);
  const std::vector<core::SourceRange> names =
      units ? names_in_bodies(units->front()) : std::vector<core::SourceRange>{};
  if (names.empty()) return std::nullopt;
  const std::string_view file_name = core::file_name_of(path);
  std::seed_seq seed(file_name.begin(), file_name.end());
  const core::SourceRange name = names[std::mt19937{seed}() % names.size()];
  const std::uint32_t line = name.file->line_of(name.begin);

  workspace.files().set_overlay(name.file->path(), std::string{name.file->text()}.insert(name.end, "qz"));
  const auto shaders = workspace.check(path, user, compiler).value_or(std::vector<core::ShaderFacts>{});
  workspace.files().remove_all_overlays();
  const std::vector<core::Finding> findings = core::rules::run_rules(shaders);
  const bool is_found = std::ranges::any_of(findings, [&](const core::Finding& finding) {
    const core::SourceFile& file = *finding.range.file;
    return finding.rule == "compile-error" && file.path() == name.file->path() &&
           file.line_of(finding.range.begin) == line;
  });
  return is_found ? ""
                  : std::format("'{}qz' at {}:{}: {}", name.text(), core::file_name_of(name.file->path()), line,
                                findings.empty() ? "no finding" : findings.front().message);
}

void print_share(std::string_view what, const Verdicts& short_of_it, std::size_t total) {
  std::println("{}: {} of {}", what, total - short_of_it.size(), total);
  for (const auto& [path, why] : short_of_it)
    std::println("  {}: {}", core::relative_path(core::canonical_path("."), path), why);
}

void measure_findings(const server::Batch& batch) {
  Verdicts errors;
  Verdicts warnings;
  Verdicts limited;
  Verdicts layouts;
  Verdicts slots;
  for (const core::ShaderFacts& shader : batch.shaders) {
    const std::string& path = shader.file->path();
    for (const core::Finding& finding : core::rules::run_rules({&shader, 1})) {
      const std::string text =
          std::format("{}:{}: {} {}", core::file_name_of(finding.range.file->path()),
                      finding.range.file->line_of(finding.range.begin), finding.message, shader.variant);
      if (finding.severity == core::Severity::error) errors.emplace(path, text);
      if (finding.severity == core::Severity::warning) warnings.emplace(path, text);
      if (finding.rule == core::rules::checks_limited().name) limited.emplace(path, text);
    }
    if (const std::string gap = gap_in_layouts(shader); !gap.empty()) layouts.emplace(path, gap);
    if (const std::string gap = gap_in_slots(shader); !gap.empty()) slots.emplace(path, gap);
  }
  std::println("files: {}; units: {}", batch.file_count, batch.shaders.size());
  print_share("no error", errors, batch.file_count);
  print_share("no warning", warnings, batch.file_count);
  print_share("fully checked", limited, batch.file_count);
  print_share("every offset known", layouts, batch.file_count);
  print_share("every slot known", slots, batch.file_count);
}

void measure_typos(const server::Batch& batch, const server::Arguments& arguments) {
  std::set<std::string> unique;
  for (const core::ShaderFacts& shader : batch.shaders) unique.insert(shader.file->path());
  const std::vector<std::string> paths{std::from_range, unique};
  std::vector<std::optional<std::string>> outcomes(paths.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& thread : threads) {
    thread = std::jthread{[&] {
      core::Workspace workspace;
      server::WorkerCompiler compiler{arguments.compile_timeout};
      for (std::size_t at = next++; at < paths.size(); at = next++)
        outcomes[at] = seed_typo(paths[at], arguments.user, workspace, compiler);
    }};
  }
  threads.clear();
  Verdicts missed;
  for (const auto& [path, outcome] : std::views::zip(paths, outcomes)) {
    if (outcome && !outcome->empty()) missed.emplace(path, *outcome);
  }
  print_share("a misspelt name reported on its line", missed,
              std::ranges::count_if(outcomes, [](const auto& each) { return each.has_value(); }));
}

int run(std::vector<char*> words) {
  server::platform::ignore_broken_pipes();
  if (words.size() == 2 && words[1] == server::worker_subcommand) return server::run_worker();
  const bool seeds_typos = std::erase(words, std::string_view{"--typos"}) > 0;
  std::string command = "inspect";
  words.insert(words.begin() + 1, command.data());
  const auto arguments = server::parse_arguments(words);
  if (!arguments) return arguments.error();
  const server::Batch batch = check_paths(*arguments);
  for (const std::string& error : batch.errors) std::cerr << error << '\n';
  measure_findings(batch);
  if (seeds_typos) measure_typos(batch, *arguments);
  return batch.errors.empty() ? 0 : server::exit_status::failed;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv, argv + argc});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return server::exit_status::failed;
  }
}
