#include "core/project/folder_walk.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/project/repository.hpp"
#include "core/source/glob.hpp"

namespace core {
namespace {

namespace fs = std::filesystem;

struct IgnoreRule {
  std::string folder;
  Glob glob;
  bool is_negated = false;
};

class Walk {
 public:
  explicit Walk(FileStore& files) : files_(&files) {}

  FolderListing run(const std::string& folder, const std::string& root) {
    read_rules(root, ".git/info/exclude");
    std::vector<std::string> above;
    for (std::string at = folder; at != root && path_within(root, at);) above.push_back(at = parent_of(at));
    for (const std::string& at : above | std::views::reverse) read_rules(at, ".gitignore");
    enter(folder, false);
    if (is_full())
      listing_.errors.push_back(
          fmt::format("{} has more files than the limit of {}", folder, limits::project_files));
    std::ranges::sort(listing_.files);
    return std::move(listing_);
  }

 private:
  [[nodiscard]] bool is_full() const {
    return listing_.files.size() + listing_.folders.size() > limits::project_files;
  }

  void read_rules(const std::string& folder, std::string_view name) {
    const FileRef file = files_->load_if_present(child_of(folder, name));
    if (!file) return;
    for (const std::string_view line : split(file->text(), '\n')) {
      const std::string_view pattern = line.substr(0, line.find_last_not_of(" \r") + 1);
      if (pattern.empty() || pattern.starts_with('#')) continue;
      const bool is_negated = pattern.starts_with('!');
      rules_.push_back({folder, Glob{pattern.substr(is_negated ? 1 : 0)}, is_negated});
    }
  }

  /// The last rule that matches decides.
  [[nodiscard]] bool is_ignored(const std::string& path, bool is_folder) const {
    for (const IgnoreRule& rule : rules_ | std::views::reverse) {
      if (rule.glob.matches(path_within(rule.folder, path).value_or(""), is_folder)) return !rule.is_negated;
    }
    return false;
  }

  /// `folder` holds `path`. A folder counts as tracked if anything in it is.
  bool is_tracked(const std::string& path, const std::string& folder) {
    const auto [known, is_new] = repositories_.try_emplace(folder);
    if (is_new) known->second = repository_of(folder);
    const std::optional<std::string>& repository = known->second;
    if (!repository) return false;
    const std::vector<std::string>& names = tracked_in(*repository);
    const std::string name{path_within(*repository, path).value_or("")};
    const auto inside = std::ranges::lower_bound(names, name + "/");
    return std::ranges::binary_search(names, name) ||
           (inside != names.end() && inside->starts_with(name + "/"));
  }

  const std::vector<std::string>& tracked_in(const std::string& repository) {
    const auto [known, is_new] = tracked_.try_emplace(repository);
    if (!is_new) return known->second;
    Result<std::vector<std::string>> names = tracked_files(repository);
    if (!names)
      listing_.warnings.push_back(
          fmt::format("all that is hidden or that .gitignore matches in {} is left out, tracked or not: {}",
                      repository, names.error().message));
    return known->second = std::move(names).value_or(std::vector<std::string>{});
  }

  void enter(const std::string& folder, bool is_in_ignored) {
    listing_.folders.push_back(folder);
    const auto outer_packings = std::ssize(rules_);
    read_rules(folder, ".gitignore");
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{} && !is_full();
         entry.increment(error)) {
      std::error_code ignored;
      const std::string& path = entry->path().native();
      const bool is_folder = !entry->is_symlink(ignored) && entry->is_directory(ignored);
      const bool is_hidden = file_name_of(path).starts_with('.');
      // Git is not started for the hidden files that every repository has.
      if (is_hidden && (is_folder ? file_name_of(path) == ".git" : !has_shader_extension(path))) continue;
      const bool matches_packing = is_in_ignored || is_hidden || is_ignored(path, is_folder);
      if (matches_packing && !is_tracked(path, folder)) continue;
      if (is_folder) enter(path, matches_packing);
      if (entry->is_regular_file(ignored)) listing_.files.push_back(path);
    }
    if (error) listing_.errors.push_back(fmt::format("cannot list {}: {}", folder, error.message()));
    rules_.erase(rules_.begin() + outer_packings, rules_.end());
  }

  FileStore* files_;
  std::vector<IgnoreRule> rules_;
  std::map<std::string, std::optional<std::string>> repositories_;  // by folder
  std::map<std::string, std::vector<std::string>> tracked_;         // by repository
  FolderListing listing_;
};

}  // namespace

FolderListing list_folder(const std::string& folder, const std::string& root, FileStore& files) {
  return Walk{files}.run(folder, root);
}

}  // namespace core
