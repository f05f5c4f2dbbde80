// How much of real code the parser and the checker understand. Only code that is known to be right counts, so
// that every error node and every unresolved name is a fault of ours.
#include <fmt/format.h>

#include <set>

#include "core/sema/body.hpp"
#include "tests/corpus/each_file.hpp"
#include "tests/corpus/measures.hpp"
#include "tests/dxc/answers.hpp"

namespace corpus {
namespace {

/// One variant of a file, with the targets on which it has no error.
struct Candidate {
  core::Path path;
  std::string variant;
  std::set<core::Target> targets;
  bool is_compiled = true;
};

std::vector<Candidate> without_errors(std::span<const core::ShaderFacts> shaders) {
  std::vector<Candidate> candidates;
  for (const core::ShaderFacts& shader : shaders) {
    if (std::ranges::contains(shader.problems, core::ProblemKind::error, &core::Problem::kind)) continue;
    if (!shader.is_compiled) continue;
    const core::Path& path = shader.file->path();
    if (candidates.empty() || candidates.back().path != path || candidates.back().variant != shader.variant)
      candidates.push_back({path, shader.variant, {}});
    candidates.back().targets.insert(shader.target);
    candidates.back().is_compiled &= shader.language != core::Language::hlsl;
  }
  return candidates;
}

std::vector<core::Unit> units_of(const Candidate& candidate, core::UserSettings user,
                                 core::Workspace& workspace) {
  user.variant = candidate.variant;
  std::vector<core::Unit> units = workspace.read(candidate.path, user).value_or(std::vector<core::Unit>{});
  std::erase_if(units, [&](const core::Unit& unit) { return !candidate.targets.contains(unit.target()); });
  return units;
}

void keep_what_dxc_accepts(std::vector<Candidate>& candidates, const std::string& dxc,
                           const server::Arguments& arguments) {
  core::UserSettings user = arguments.user;
  user.settings.programs.dxc = dxc;
  for_each_file(candidates.size(), arguments, [&](std::size_t at, core::Workspace& workspace, core::Compiler&) {
    if (candidates[at].is_compiled) return;
    for (const core::Unit& unit : units_of(candidates[at], user, workspace)) {
      if (!unit.request || !unit.request->dxc || !tests::ask_dxc(*unit.request))
        candidates[at].targets.erase(unit.target());
    }
  });
  std::erase_if(candidates, [](const Candidate& each) { return each.targets.empty(); });
}

struct BodyResult {
  std::string syntax_error;  // where the first is
  std::size_t names = 0;
  std::size_t undecided_calls = 0;
  std::vector<std::string> unresolved;
};

std::string place_of(const core::Token& token) {
  const core::SourceFile& file = *token.range.file;
  return fmt::format("{}:{}: {}", shown_path(file.path()), file.line_of(token.range.begin), token.text);
}

/// The names are counted in the tree, so that one which the checker never looked at is unresolved.
BodyResult examine(const core::Body& body) {
  BodyResult result;
  for (const core::SyntaxNode node : body.block().descendants()) {
    if (node.is(core::SyntaxKind::error) && result.syntax_error.empty())
      result.syntax_error = place_of(node.token_at(node.range().begin));
    if (!node.is(core::SyntaxKind::name)) continue;
    ++result.names;
    const core::Reference* reference = body.reference_at(node.token_index());
    if (reference == nullptr || reference->resolution == core::Resolution::unresolved) {
      result.unresolved.push_back(place_of(node.token()));
    } else if (reference->resolution == core::Resolution::overloads) {
      ++result.undecided_calls;
    }
  }
  return result;
}

/// The bodies of one language. Where macros give a body several texts, the worst of them counts.
class BodyTally {
 public:
  void add(const core::Unit& unit, bool is_compiled) {
    (is_compiled ? compiled_files_ : other_files_).insert(unit.file->path());
    const core::Declarations& source = *unit.declarations;
    for (const core::Function& function : source.functions) {
      const core::SourceRange& brace = source.token(function.body.begin).range;
      if (brace.file == nullptr) continue;
      const std::string place =
          fmt::format("{}:{:09}:{}", brace.file->path().text(), brace.begin, function.name);
      std::string text = place;
      for (core::TokenIndex at = function.body.begin; at < function.body.end; ++at)
        text += source.token(at).text;
      if (!texts_.insert(std::hash<std::string>{}(text)).second) continue;
      BodyResult result = examine(body_of(source, function));
      BodyResult& kept = bodies_[place];
      if (badness(result) >= badness(kept)) kept = std::move(result);
    }
  }

  void print(std::string_view language, const BodyOptions& options) const {
    std::vector<std::string> errors;
    std::vector<std::string> unresolved;
    std::size_t names = 0;
    std::size_t undecided_calls = 0;
    for (const BodyResult& body : bodies_ | std::views::values) {
      if (!body.syntax_error.empty()) errors.push_back(body.syntax_error);
      unresolved.append_range(body.unresolved);
      names += body.names;
      undecided_calls += body.undecided_calls;
    }
    const auto is_other = [this](const core::Path& path) { return !compiled_files_.contains(path); };
    const auto others = std::ranges::count_if(other_files_, is_other);
    fmt::print("{}: {} files that our compiler accepts", language, compiled_files_.size());
    if (others > 0)
      fmt::print(", and {} {}", others,
                 options.dxc.empty() ? "in which no error was found" : "that DXC accepts");
    fmt::println("");
    print_rate("bodies with no error node", errors, bodies_.size(), options);
    print_rate("names that resolve", unresolved, names, options);
    fmt::println("  of those, calls that pick no one overload: {}", undecided_calls);
  }

 private:
  static std::pair<bool, std::size_t> badness(const BodyResult& body) {
    return {!body.syntax_error.empty(), body.unresolved.size()};
  }

  static void print_rate(std::string_view what, const std::vector<std::string>& failures, std::size_t total,
                         const BodyOptions& options) {
    const std::size_t good = total - failures.size();
    // Rounded down, so that only a clean result shows as 100%.
    const std::size_t hundredths = total == 0 ? 10'000 : good * 10'000 / total;
    fmt::println("  {}: {} of {} ({}.{:02}%)", what, good, total, hundredths / 100, hundredths % 100);
    if (!options.lists_failures) return;
    for (const std::string& failure : failures) fmt::println("    {}", failure);
  }

  std::set<core::Path> compiled_files_;
  std::set<core::Path> other_files_;
  std::set<std::size_t> texts_;  // hashed
  std::map<std::string, BodyResult> bodies_;
};

}  // namespace

void measure_bodies(std::span<const core::ShaderFacts> shaders, const BodyOptions& options,
                    const server::Arguments& arguments) {
  std::vector<Candidate> candidates = without_errors(shaders);
  if (!options.dxc.empty()) keep_what_dxc_accepts(candidates, options.dxc, arguments);
  // One thread, so that a shared body is always examined in the same shader.
  core::Workspace workspace;
  std::map<core::Language, BodyTally> tallies;
  for (const Candidate& candidate : candidates) {
    for (const core::Unit& unit : units_of(candidate, arguments.user, workspace)) {
      if (!unit.declarations->functions.empty()) tallies[unit.language()].add(unit, candidate.is_compiled);
    }
  }
  for (const auto& [language, tally] : tallies) tally.print(name_of(language), options);
}

}  // namespace corpus
