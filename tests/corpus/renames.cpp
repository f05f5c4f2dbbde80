// Draws declarations by a seed, renames each, and compiles every shader that reads an edited file before and
// after, in every variant and on every target. One that few builds read is also renamed to another name of its
// file, to provoke a collision. That may be refused as often as it must, but may never change the code.
#include "tests/corpus/renames.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <ranges>

#include "core/base/text.hpp"
#include "core/ide/rename/rename.hpp"
#include "core/sema/body.hpp"
#include "core/sema/directives.hpp"
#include "server/workers/worker_compiler.hpp"
#include "tests/corpus/compiled_code.hpp"
#include "tests/corpus/measures.hpp"
#include "tests/support/dice.hpp"

namespace corpus {
namespace {

struct Declared {
  core::Path path;
  core::SourceOffset offset = 0;
  std::uint32_t line = 0;
  std::string name;
  std::string_view kind;
};

std::string_view kind_of_symbol(const core::Symbol& symbol) {
  using enum core::SymbolKind;
  if (symbol.is_type() || symbol.is(block) || symbol.is(name_space)) return "types, blocks and namespaces";
  if (symbol.is(field) || symbol.is(property) || symbol.is(enumerator)) return "members";
  if (symbol.is(function)) return "functions";
  if (symbol.is(variable)) return "globals";
  return symbol.is(local) ? "locals" : "parameters";
}

std::vector<Declared> declared_in(const core::Unit& unit) {
  const core::Declarations& source = *unit.declarations;
  std::map<core::SourceOffset, Declared> found;
  const auto add = [&](const core::Token& name, std::string_view kind) {
    // The language fixes these names, so they are not the project's to choose.
    if (name.from_macro || name.range.file != unit.file.get() || name.text.starts_with("gl_") ||
        core::is_one_of(name.text, {"operator", "__init", "__subscript"}))
      return;
    found[name.range.begin] = {unit.file->path(), name.range.begin, unit.file->line_of(name.range.begin),
                               std::string{name.text}, kind};
  };
  for (core::ItemId item = 0; item < source.items.size(); ++item) {
    if (source.items[item].node.first_token().range.file != unit.file.get()) continue;
    const core::Body& body = body_of(source, item);
    for (const core::Reference& reference : body.references()) {
      if (reference.is_declaration)
        add(source.token(reference.token), kind_of_symbol(body.symbols()[reference.symbol]));
    }
  }
  for (core::Tokens rest = written_tokens(source, *unit.file); !rest.empty();) {
    const core::Tokens line = core::first_line(rest);
    if (core::directive_of(line) == "define" && line.size() > 2) add(line[2], "macros");
    rest = rest.subspan(line.size());
  }
  return {std::from_range, found | std::views::values};
}

enum class Fate : std::uint8_t { same, refused, changed, not_compiled };

struct RenameTrial {
  Fate fate = Fate::same;
  std::string why;
};

class RenameTrials {
 public:
  explicit RenameTrials(const server::Arguments& arguments)
      : user_(&arguments.user), compiler_(arguments.compile_timeout) {}

  core::Result<std::vector<core::Unit>> read(const core::Path& path) {
    return project_of(path).workspace().read(path, *user_);
  }

  RenameTrial run(const Declared& declared, const std::string& new_name) {
    core::FixProject& project = project_of(declared.path);
    const auto start = std::chrono::steady_clock::now();
    const core::Result<core::Renaming> renaming =
        rename_at(read(declared.path).value().front(), declared.offset, new_name, project, *user_);
    seconds.push_back(std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
    core::PathSet edited{declared.path};
    if (renaming) edited.insert_range(renaming->files | std::views::transform(&core::SourceFile::path));

    RenameTrial trial{Fate::not_compiled, "no shader with an entry point reads it"};
    for (const core::Path& path : project.with_readers(edited)) {
      const core::Variants variants = project.workspace().configuration_of(path, *user_).variants;
      for (std::size_t at = 0; at < std::max<std::size_t>(variants->size(), 1); ++at) {
        const std::string variant = variants->empty() ? "" : (*variants)[at].name;
        const std::vector<CompiledCode>& before = code_before(path, variant, edited);
        const bool has_code = std::ranges::any_of(before, &CompiledCode::has_code);
        if (has_code && !renaming) return {Fate::refused, renaming.error().message};
        if (has_code) trial = {};
        if (trial.fate == Fate::not_compiled && !before.empty() && !before.front().error.empty())
          trial.why = before.front().error;
        if (!renaming || before.empty()) continue;
        if (std::optional<std::string> change = change_in(path, variant, before, renaming->edits))
          return {Fate::changed, std::move(*change)};
      }
    }
    if (!renaming) trial.why += fmt::format(" (and refused: {})", renaming.error().message);
    return trial;
  }

  std::vector<double> seconds;  // that each rename took
  std::size_t compared_builds = 0;
  std::size_t broken_builds = 0;  // that did not compile before

 private:
  core::FixProject& project_of(const core::Path& path) {
    return projects_[roots_.configuration_of(path, *user_).root];
  }

  /// None for a file that is only included.
  std::vector<core::Unit> units_of(const core::Path& path, const std::string& variant) {
    core::UserSettings user = *user_;
    user.variant = variant;
    std::vector<core::Unit> units =
        project_of(path).workspace().read(path, user).value_or(std::vector<core::Unit>{});
    std::erase_if(units, &core::Unit::borrows_context);
    return units;
  }

  /// One for each unit, or none if it reads no file of `edited`.
  const std::vector<CompiledCode>& code_before(const core::Path& path, const std::string& variant,
                                               const core::PathSet& edited) {
    static const std::vector<CompiledCode> none;
    const std::vector<core::Unit> units = units_of(path, variant);
    const auto reads_one = [&edited](const core::Unit& unit) {
      return std::ranges::any_of(unit.declarations->sources.files, [&edited](const core::LexedRef& each) {
        return edited.contains(each->file->path());
      });
    };
    if (std::ranges::none_of(units, reads_one)) return none;
    const auto [known, is_new] = before_.try_emplace({path, variant});
    for (const core::Unit& unit : is_new ? std::span{units} : std::span<const core::Unit>{})
      known->second.push_back(compile_without_names(unit, compiler_));
    return known->second;
  }

  std::optional<std::string> change_in(const core::Path& path, const std::string& variant,
                                       const std::vector<CompiledCode>& before,
                                       const std::vector<core::TextEdit>& edits) {
    core::FixProject& project = project_of(path);
    const auto overlays = project.apply(edits);
    const std::vector<core::Unit> units = units_of(path, variant);
    project.undo(overlays);
    if (units.size() != before.size()) return fmt::format("{} is read for other targets", shown_path(path));
    for (const auto& [unit, old] : std::views::zip(units, before)) {
      const bool is_broken = !old.has_code() && !old.error.empty();
      ++(is_broken ? broken_builds : compared_builds);
      if (is_broken) continue;
      if (const CompiledCode now = compile_without_names(unit, compiler_); !old.is_kept_in(now))
        return fmt::format("{} {}: {}", shown_path(path), variant,
                           now.error == old.error ? "other code" : now.error);
    }
    return std::nullopt;
  }

  const core::UserSettings* user_;
  server::WorkerCompiler compiler_;
  core::Workspace roots_;
  std::map<core::Path, core::FixProject> projects_;
  std::map<std::pair<core::Path, std::string>, std::vector<CompiledCode>> before_;
};

struct RenameTally {
  std::map<Fate, std::size_t> fresh;
  std::map<Fate, std::size_t> taken;
  std::map<std::string_view, std::size_t> kinds;
  std::size_t refused_mains = 0;

  std::size_t counted() { return fresh[Fate::same] + fresh[Fate::refused] + fresh[Fate::changed]; }
};

void draw_renames(std::vector<Declared> all, std::size_t count, RenameTrials& trials, RenameTally& tally) {
  static constexpr std::array labels{"", "refused", "CHANGED", "not compiled"};
  tests::Dice dice{16};
  const std::size_t goal = tally.counted() + count;
  for (std::size_t left = all.size(); left > 0 && tally.counted() < goal; --left) {
    std::swap(all[dice.between(0, left - 1)], all[left - 1]);
    const Declared& declared = all[left - 1];
    const auto try_name = [&](const std::string& name, bool is_fresh) {
      const RenameTrial trial = trials.run(declared, name);
      ++(is_fresh ? tally.fresh : tally.taken)[trial.fate];
      if (trial.fate == Fate::changed || (is_fresh && trial.fate != Fate::same))
        fmt::println("  {}: {}:{}: '{}' to '{}': {}", labels.at(std::to_underlying(trial.fate)),
                     shown_path(declared.path), declared.line, declared.name, name, trial.why);
      return trial.fate;
    };
    const std::size_t builds_before = trials.compared_builds;
    const Fate fate = try_name(fmt::format("renamed{}", left), true);
    if (fate != Fate::not_compiled) ++tally.kinds[declared.kind];
    if (fate == Fate::refused && declared.name == "main") ++tally.refused_mains;
    std::vector<std::string> near;
    for (const Declared& other : all) {
      if (other.path == declared.path && other.name != declared.name && other.line + 30 > declared.line &&
          other.line < declared.line + 30)
        near.push_back(other.name);
    }
    const bool is_cheap = trials.compared_builds - builds_before <= 8;
    if (fate == Fate::same && is_cheap && !near.empty()) try_name(dice.one_of(near), false);
    std::fflush(stdout);
  }
}

}  // namespace

bool renames_keep_code(const std::vector<core::Path>& files, const server::Arguments& arguments,
                       std::uint32_t count) {
  RenameTrials trials{arguments};
  std::map<std::string_view, std::vector<Declared>> by_language;
  for (const core::Path& path : files) {
    const auto units = trials.read(path);
    if (units && units->front().toolchain().has_reader)
      by_language[info_of(units->front().language()).title].append_range(declared_in(units->front()));
  }
  RenameTally tally;
  std::size_t languages_left = by_language.size();
  for (auto& [language, declared] : by_language) {
    fmt::println("{}, which declares {} names:", language, declared.size());
    const std::size_t before = tally.counted();
    draw_renames(std::move(declared), (count - before) / languages_left--, trials, tally);
    fmt::println("  {} renames", tally.counted() - before);
  }
  using enum Fate;
  const std::size_t total = tally.counted();
  if (total == 0) throw std::runtime_error{"no name was renamed, since no shader here compiles"};
  fmt::println(
      "renames: {}; the same code: {}; changed: {}; refused: {} ({:.1f}%); not compiled, and not counted: {}",
      total, tally.fresh[same], tally.fresh[changed], tally.fresh[refused],
      100.0 * static_cast<double>(tally.fresh[refused]) / static_cast<double>(total),
      tally.fresh[not_compiled]);
  fmt::println("refusals of 'main', which is never renamed: {}", tally.refused_mains);
  for (const auto& [kind, number] : tally.kinds) fmt::println("  {}: {}", kind, number);
  fmt::println("to a name that is declared nearby: the same code: {}; changed: {}; refused: {}",
               tally.taken[same], tally.taken[changed], tally.taken[refused]);
  fmt::println("builds compared: {}; passed over, since they did not compile before: {}",
               trials.compared_builds, trials.broken_builds);
  std::ranges::sort(trials.seconds);
  fmt::println("seconds for a rename: {:.3f} in the median, {:.3f} at most",
               trials.seconds[trials.seconds.size() / 2], trials.seconds.back());
  return tally.fresh[changed] + tally.taken[changed] == 0;
}

}  // namespace corpus
