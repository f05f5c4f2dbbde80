#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "core/source/file_store.hpp"
#include "core/source/folder_walk.hpp"
#include "core/source/include_lookup.hpp"

namespace core {

/// The files of one project by name, and which of them include which. The disk is walked on first need,
/// which a shader that finds its includes by itself never has.
class ProjectIndex final : public ProjectFiles {
 public:
  ProjectIndex(Path root, FileStore& files) : root_(std::move(root)), files_(&files) {}

  [[nodiscard]] const Path& root() const override { return root_; }
  const FolderListing& listing();
  std::vector<Path> ending_in(std::string_view tail) override;
  /// The shaders that may include `path`, directly or not: the most direct first, then the nearest.
  /// It goes by file names alone, so the caller must read one to be sure.
  std::vector<Path> includers_of(const Path& path);
  /// The same, but by way of imports too.
  std::vector<Path> importers_of(const Path& path);
  /// Whether any shader includes a file of that name.
  bool is_included(const Path& path);
  /// Forgets what it knows if the disk has changed since. Says whether it did.
  bool refresh();
  /// The files and folders that `refresh` looks at.
  [[nodiscard]] auto inputs() const { return std::views::keys(modified_); }

 private:
  using PathsByName = std::map<std::string, std::vector<Path>>;  // by file name, in lower case
  const PathsByName& by_name();
  const PathsByName& includers();
  static std::vector<Path> readers_of(const Path& path, std::initializer_list<const PathsByName*> edges);
  void watch(const Path& path);

  Path root_;
  FileStore* files_;
  std::optional<FolderListing> listing_;
  std::optional<PathsByName> by_name_;
  std::optional<PathsByName> includers_;
  PathsByName importers_;                   // filled with `includers_`
  std::map<Path, disk::Version> modified_;  // of each folder and file that the answers rest on
  struct Scanned {
    FileRef file;
    bool was_open = false;  // in an editor, where it changes with no trace on disk
  };
  std::map<Path, Scanned> scanned_;
};

}  // namespace core
