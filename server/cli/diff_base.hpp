// The project as it was at BASE. Nothing is checked out: the old text of each file that differs is laid over
// the disk, at the same path. So absolute paths in settings still lead where they should, and whatever git does
// not have, such as a generated header or an SDK beside the repository, is the same for both versions.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/source/past_overlays.hpp"
#include "server/cli/arguments.hpp"
#include "server/workers/git.hpp"

namespace server {

/// It lists every file at once, and fetches one only when it is asked to `load` it.
class BaseFiles {
 public:
  static core::Result<BaseFiles> open(const Arguments& arguments);

  /// Compares those of `paths` that BASE has with the disk. Says whether `overlays` has gained any.
  core::Result<bool> load(const core::PathSet& paths);
  /// For a file, or all of a folder, whose past overlays cannot show.
  void mark_unknown(const core::Path& path, std::string why) { unknown_.emplace(path, std::move(why)); }

  [[nodiscard]] const std::string& commit() const { return commit_; }
  [[nodiscard]] const core::Overlays& overlays() const { return overlays_; }
  [[nodiscard]] const core::PathSet& added() const { return added_; }
  [[nodiscard]] const core::PathSet& deleted() const { return deleted_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// The files of either version that an include of this name could mean.
  [[nodiscard]] std::vector<core::Path> named(std::string_view name) const;

  // Of a file that has been loaded.
  /// Null when it was not there, or is as it was.
  [[nodiscard]] core::FileRef old_version_of(const core::Path& path) const;
  /// Whether more than its comments may have changed.
  [[nodiscard]] bool differs(const core::Path& path) const;
  [[nodiscard]] std::optional<std::string> why_unknown(const core::Path& path) const;

 private:
  struct Stored {
    core::Path repository;
    GitEntry entry;
  };

  core::Result<void> add_repository(const core::Path& repository, const std::string& commit);
  core::Result<void> add_submodules(const std::vector<GitEntry>& before, const std::vector<GitEntry>& after);
  core::Result<void> classify(const Arguments& arguments);
  void compare(const Stored& stored, std::string bytes);
  void compare_link(const core::Path& path, const std::string& target);

  std::string commit_;
  std::map<core::Path, core::Path> data_folders_;  // by repository
  std::map<core::Path, Stored> unloaded_;          // files of BASE
  std::map<core::Path, GitEntry> present_;         // files of the work tree
  std::multimap<std::string, core::Path> by_name_;
  core::PathSet added_;
  core::PathSet deleted_;
  core::PathSet edited_;
  std::map<core::Path, std::string> unknown_;
  core::Overlays overlays_ = core::overlays_for_past();
  std::vector<std::string> warnings_;
};

}  // namespace server
