#include "core/diff/file_diff.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <vector>

#include "core/base/text.hpp"
#include "core/syntax/lexer.hpp"

namespace core {
namespace {

struct SortedLines {
  explicit SortedLines(const FileRef& file) : path(file->path()), extension(path.extension()) {
    for (const std::string_view line : split(file->text(), '\n')) {
      if (!trim(line).empty()) lines.push_back(trim(line));
      bytes += trim(line).size();
    }
    std::ranges::sort(lines);
  }

  Path path;
  std::string extension;
  std::vector<std::string_view> lines;
  std::size_t bytes = 0;
};

/// The share of the longer text that is in lines of both.
double similarity_of(const SortedLines& before, const SortedLines& after) {
  std::vector<std::string_view> common;
  std::ranges::set_intersection(before.lines, after.lines, std::back_inserter(common));
  std::size_t bytes = 0;
  for (const std::string_view line : common) bytes += line.size();
  return static_cast<double>(bytes) /
         static_cast<double>(std::max<std::size_t>({before.bytes, after.bytes, 1}));
}

}  // namespace

bool have_same_code(const FileRef& before, const FileRef& after) {
  return std::ranges::equal(lex_file(before)->tokens, lex_file(after)->tokens,
                            [](const Token& one, const Token& other) {
                              // A space tells `#define F (x)` from `#define F(x)`.
                              return one.text == other.text && one.starts_line == other.starts_line &&
                                     (one.starts_line || one.after_space == other.after_space);
                            });
}

std::map<Path, Path> find_renames(std::span<const FileRef> deleted, std::span<const FileRef> added) {
  constexpr double least_similarity = 0.5;
  const std::vector<SortedLines> olds(deleted.begin(), deleted.end());
  const std::vector<SortedLines> news(added.begin(), added.end());
  std::map<Path, Path> renames;
  PathSet taken;
  // A moved folder is settled by the first pass, in which most pairs cost nothing.
  for (const bool needs_same_name : {true, false}) {
    std::vector<std::tuple<double, Path, Path>> candidates;
    for (const auto& [before, after] : std::views::cartesian_product(olds, news)) {
      if (needs_same_name ? before.path.name() != after.path.name()
                          : taken.contains(before.path) || renames.contains(after.path))
        continue;
      // Two stages of one effect are often much alike.
      const auto tells_stage = [](std::string_view extension) { return parse_stage(extension).has_value(); };
      if (before.extension != after.extension && before.lines != after.lines && tells_stage(before.extension) &&
          tells_stage(after.extension))
        continue;
      const double similarity = similarity_of(before, after);
      if (similarity >= least_similarity) candidates.emplace_back(-similarity, before.path, after.path);
    }
    std::ranges::sort(candidates);
    for (const auto& [rank, before, after] : candidates) {
      if (!renames.contains(after) && taken.insert(before).second) renames[after] = before;
    }
  }
  return renames;
}

}  // namespace core
