#include "server/cli/diff_base.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/diff/file_diff.hpp"
#include "core/project/file_kind.hpp"
#include "core/project/include_scan.hpp"
#include "core/project/settings_reader.hpp"
#include "core/source/encoding.hpp"
#include "core/source/repository.hpp"

namespace server {
namespace {

/// BASE is a revision of the current folder's repository, unless the paths are in one that is no part of it.
core::Result<core::Path> repository_for(const std::string& first_path) {
  const std::optional<core::Path> own = core::repository_of(core::Path::canonical(first_path));
  if (!own)
    return core::fail("{} is in no git repository, so it has no revision to be compared with",
                      core::Path::canonical(first_path));
  const std::optional<core::Path> current = core::repository_of(core::Path::canonical("."));
  core::Path top = *own;
  while (current && top.within(*current)) {
    const core::Path outer = core::repository_of(top.parent()).value_or(*current);
    const auto tracked = list_tracked_files(outer);
    if (!tracked || !std::ranges::contains(*tracked, top.relative_to(outer))) break;
    top = outer;
  }
  return top;
}

/// What a Git LFS pointer stands for, which is empty if it has not been fetched. Other bytes stay as they are.
std::optional<std::string> without_lfs_pointer(std::string bytes, const core::Path& data_folder) {
  constexpr std::string_view key = "\noid sha256:";
  const std::size_t at = bytes.find(key);
  if (!bytes.starts_with("version https://git-lfs.") || at == std::string::npos) return bytes;
  const std::string id = bytes.substr(at + key.size(), 64);
  if (id.size() != 64 || id.find_first_not_of("0123456789abcdef") != std::string::npos) return std::nullopt;
  core::Result<std::string> stored =
      core::read_bytes(data_folder / fmt::format("lfs/objects/{}/{}/{}", id.substr(0, 2), id.substr(2, 2), id));
  return stored ? std::optional{std::move(*stored)} : std::nullopt;
}

std::map<core::Path, std::string> submodules_among(const std::vector<GitEntry>& entries) {
  std::map<core::Path, std::string> commits;
  for (const GitEntry& entry : entries) {
    if (entry.kind == GitEntry::Kind::submodule) commits[entry.path] = entry.object;
  }
  return commits;
}

}  // namespace

core::Result<BaseFiles> BaseFiles::open(const Arguments& arguments) {
  const core::Result<core::Path> top = repository_for(arguments.paths.front());
  if (!top) return std::unexpected(top.error());
  if (const core::Result<core::Path> data = git_data_folder(*top); !data)
    return core::fail("cannot read the repository {}: {}", *top, data.error().message);
  BaseFiles base;
  base.commit_ = find_commit(*top, arguments.base);
  if (base.commit_.empty())
    return core::fail("'{}' is not a commit of the repository {}: check its spelling, or fetch it first",
                      arguments.base, *top);
  if (const core::Result<void> added = base.add_repository(*top, base.commit_); !added)
    return std::unexpected(added.error());
  for (const std::string& path : arguments.paths) {
    if (!base.data_folders_.contains(core::repository_of(core::Path::canonical(path)).value_or(core::Path{})))
      return core::fail("{} is no part of the repository {}: run diff once for each repository", path, *top);
  }
  return base.classify(arguments).transform([&base] { return std::move(base); });
}

/// `commit` is empty when the repository was not there.
core::Result<void> BaseFiles::add_repository(const core::Path& repository, const std::string& commit) {
  const core::Result<core::Path> data = git_data_folder(repository);
  if (!data) return std::unexpected(data.error());
  data_folders_[repository] = *data;
  const auto before = commit.empty() ? std::vector<GitEntry>{} : list_commit(repository, commit);
  if (!before) return std::unexpected(before.error());
  const auto after = list_work_tree(repository);
  if (!after) return std::unexpected(after.error());
  for (const GitEntry& entry : *before) {
    if (entry.kind != GitEntry::Kind::submodule) unloaded_[entry.path] = {repository, entry};
  }
  for (const GitEntry& entry : *after) {
    if (entry.kind != GitEntry::Kind::submodule) present_[entry.path] = entry;
  }
  return add_submodules(*before, *after);
}

core::Result<void> BaseFiles::add_submodules(const std::vector<GitEntry>& before,
                                             const std::vector<GitEntry>& after) {
  std::map<core::Path, std::string> olds = submodules_among(before);
  std::map<core::Path, std::string> news = submodules_among(after);
  for (const core::Path& path : news | std::views::keys) olds.try_emplace(path);
  for (const auto& [path, commit] : olds) {
    const bool is_checked_out = !core::disk::is_link(path) && core::disk::exists(path / ".git");
    if (is_checked_out && (commit.empty() || !find_commit(path, commit).empty())) {
      if (core::Result<void> added = add_repository(path, commit); !added) return added;
    } else if (is_checked_out) {
      data_folders_.try_emplace(path);
      mark_unknown(path,
                   fmt::format("the submodule {} lacks the commit {}: fetch it there", path.name(), commit));
    } else if (commit != news[path]) {
      warnings_.push_back(
          fmt::format("the submodule {} has changed and is not checked out, so it is left out", path));
      mark_unknown(path, fmt::format("{} was a submodule, which is not checked out", path.name()));
    }
  }
  return {};
}

core::Result<void> BaseFiles::classify(const Arguments& arguments) {
  core::PathSet links;
  for (const auto& [path, stored] : unloaded_) {
    by_name_.emplace(core::include_key_of(path.name()), path);
    const auto now = present_.find(path);
    if (stored.entry.kind == GitEntry::Kind::link) {
      links.insert(path);
    } else if (!core::disk::is_file(path) && (now == present_.end() || !now->second.is_sparse)) {
      deleted_.insert(path);
    }
  }
  for (const auto& [path, entry] : present_) {
    const bool is_link = entry.kind != GitEntry::Kind::file && core::disk::is_link(path);
    const auto inside = unloaded_.lower_bound(path / "");
    const bool was_folder = is_link && inside != unloaded_.end() && inside->first.within(path);
    if (is_link && !links.contains(path) && (was_folder || unloaded_.contains(path)))
      mark_unknown(path.without_links(), fmt::format("{} has become a symbolic link", path.name()));
    // The user's flags hold for both versions.
    if (is_link || unloaded_.contains(path) || path == arguments.user.settings_file ||
        !core::disk::is_file(path))
      continue;
    added_.insert(path);
    // An untracked file may be generated, and needed by both versions. It stays unless it could take the place
    // of another.
    if (entry.kind != GitEntry::Kind::untracked || path.name() == core::settings_file_name ||
        by_name_.contains(core::include_key_of(path.name())))
      overlays_[path] = nullptr;
  }
  for (const core::Path& path : added_) by_name_.emplace(core::include_key_of(path.name()), path);
  present_.clear();
  return load(links).transform([](bool) {});
}

core::Result<bool> BaseFiles::load(const core::PathSet& paths) {
  std::map<core::Path, std::vector<Stored>> by_repository;
  for (const core::Path& path : paths) {
    if (auto stored = unloaded_.extract(path))
      by_repository[stored.mapped().repository].push_back(stored.mapped());
  }
  const std::size_t count_before = overlays_.size();
  for (const auto& [repository, files] : by_repository) {
    std::vector<std::string> objects;
    for (const Stored& file : files) objects.push_back(file.entry.object);
    core::Result<std::vector<std::string>> contents = read_git_objects(repository, objects);
    if (!contents)
      return core::fail("cannot read the old files of {}: {}. A partial clone must fetch them first",
                        repository, contents.error().message);
    for (auto&& [file, bytes] : std::views::zip(files, *contents)) compare(file, std::move(bytes));
  }
  return overlays_.size() != count_before;
}

void BaseFiles::compare(const Stored& stored, std::string bytes) {
  const core::Path& path = stored.entry.path;
  const core::Result<std::string> now = core::read_bytes(path);
  // Where there are no symbolic links, git writes one as a file that holds its target.
  if (now == bytes) return;
  if (stored.entry.kind == GitEntry::Kind::link) return compare_link(path, bytes);
  if (!deleted_.contains(path) && (core::disk::is_link(path) || !core::disk::exists(path))) return;

  const std::optional<std::string> before =
      without_lfs_pointer(std::move(bytes), data_folders_[stored.repository]);
  if (before && now == *before) return;
  std::string text = core::text_of_bytes(before.value_or(""));
  if (!before) {
    mark_unknown(path,
                 fmt::format("the old {} is in Git LFS: run git lfs fetch for that revision", path.name()));
  } else if (core::is_binary_shader(path) || text.contains('\0') || text.size() > core::limits::file_bytes) {
    mark_unknown(path, fmt::format("the old {} is binary or too large, and is not read", path.name()));
    text.clear();
  }
  const auto old = std::make_shared<const core::SourceFile>(path, std::move(text));
  overlays_[path] = old;
  if (!now || !core::have_same_code(old, std::make_shared<core::SourceFile>(path, core::text_of_bytes(*now))))
    edited_.insert(path);
}

/// The system follows links before overlays are looked at, so one cannot be led back.
void BaseFiles::compare_link(const core::Path& path, const std::string& target) {
  if (core::disk::exists(path) && path.parent().follow(target) != path.without_links())
    mark_unknown(path.without_links(), fmt::format("{} was a symbolic link to {}", path.name(), target));
  if (!core::disk::exists(path)) edited_.insert(path);
}

std::vector<core::Path> BaseFiles::named(std::string_view name) const {
  const auto [first, last] = by_name_.equal_range(core::include_key_of(name));
  return {std::from_range, std::ranges::subrange{first, last} | std::views::values};
}

core::FileRef BaseFiles::old_version_of(const core::Path& path) const {
  const auto found = overlays_.find(path);
  return found == overlays_.end() ? nullptr : found->second;
}

bool BaseFiles::differs(const core::Path& path) const {
  return edited_.contains(path) || added_.contains(path) || why_unknown(path);
}

std::optional<std::string> BaseFiles::why_unknown(const core::Path& path) const {
  for (const auto& [unknown, why] : unknown_) {
    if (path == unknown || path.within(unknown)) return why;
  }
  return std::nullopt;
}

}  // namespace server
