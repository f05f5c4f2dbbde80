#include "core/source/folder_walk.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/limits.hpp"
#include "core/base/path_rules.hpp"
#include "core/base/text.hpp"
#include "core/source/glob.hpp"
#include "core/source/past_overlays.hpp"
#include "core/source/repository.hpp"

namespace core {
namespace {

struct IgnoreRule {
  Path folder;
  Glob glob;
  bool is_negated = false;
};

class Walk {
 public:
  Walk(FileStore& files, const PathTest& may_matter) : files_(&files), may_matter_(&may_matter) {}

  FolderListing run(const Path& folder, const Path& root) {
    read_rules(root, ".git/info/exclude");
    std::vector<Path> above;
    for (Path at = folder; at != root && at.within(root);) above.push_back(at = at.parent());
    for (const Path& at : above | std::views::reverse) read_rules(at, ".gitignore");
    enter(folder, false);
    if (is_full())
      listing_.errors.push_back(fmt::format(
          "{} has more files than the limit of {}: name a smaller folder, or list generated ones in .gitignore",
          folder, limits::project_files));
    list_as_in_past(files_->overlays(), folder, listing_.files);
    std::ranges::sort(listing_.files);
    listing_.warnings.assign_range(
        tracked_.failures() | std::views::transform([](const auto& failure) {
          return fmt::format(
              "all that is hidden or that .gitignore matches in {} is left out, tracked or not: {}",
              failure.first, failure.second.message);
        }));
    return std::move(listing_);
  }

 private:
  [[nodiscard]] bool is_full() const {
    return listing_.files.size() + listing_.folders.size() > limits::project_files;
  }

  void read_rules(const Path& folder, std::string_view name) {
    const FileRef file = files_->load_if_present(folder / name);
    if (!file) return;
    for (const std::string_view line : split(file->text(), '\n')) {
      const std::string_view pattern = line.substr(0, line.find_last_not_of(" \r") + 1);
      if (pattern.empty() || pattern.starts_with('#')) continue;
      const bool is_negated = pattern.starts_with('!');
      rules_.push_back(
          {folder, Glob{pattern.substr(is_negated ? 1 : 0), path_rules::are_windows()}, is_negated});
    }
  }

  /// The last rule that matches decides.
  [[nodiscard]] bool is_ignored(const Path& path, bool is_folder) const {
    for (const IgnoreRule& rule : rules_ | std::views::reverse) {
      if (rule.glob.matches(path.within(rule.folder).value_or(""), is_folder)) return !rule.is_negated;
    }
    return false;
  }

  void enter(const Path& folder, bool is_in_ignored) {
    listing_.folders.emplace(folder, disk::version_of(folder));
    const auto outer_rules = std::ssize(rules_);
    read_rules(folder, ".gitignore");
    const disk::Listing listed = disk::list(folder);
    for (const auto& [path, is_folder, is_file] : listed.entries) {
      if (is_full()) break;
      const bool is_hidden = path.name().starts_with('.');
      // Git is not started for the hidden files that every repository has.
      if (is_hidden && (is_folder ? path.name() == ".git" : !(*may_matter_)(path))) continue;
      const bool matches_rule = is_in_ignored || is_hidden || is_ignored(path, is_folder);
      if (matches_rule && !tracked_.contains(path)) continue;
      if (is_folder) enter(path, matches_rule);
      if (is_file) listing_.files.push_back(path);
    }
    if (!listed.error.empty())
      listing_.errors.push_back(fmt::format("cannot list {}: {}", folder, listed.error));
    rules_.erase(rules_.begin() + outer_rules, rules_.end());
  }

  FileStore* files_;
  std::vector<IgnoreRule> rules_;
  const PathTest* may_matter_;
  TrackedFiles tracked_;
  FolderListing listing_;
};

}  // namespace

FolderListing list_folder(const Path& folder, const Path& root, FileStore& files, const PathTest& may_matter) {
  return Walk{files, may_matter}.run(folder, root);
}

}  // namespace core
