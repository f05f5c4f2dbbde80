#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/project/folder_walk.hpp"
#include "core/source/file_store.hpp"

namespace core {

/// What an include and the file that it means have in common: the name, in lower case. Slang looks for the
/// module `a_b` in a-b.slang too.
std::string include_key_of(std::string_view path);

/// The files of one project by name, and which of them include which. The disk is walked on first need,
/// which a shader that finds its includes by itself never has.
class ProjectIndex {
 public:
  ProjectIndex(std::string root, FileStore& files) : root_(std::move(root)), files_(&files) {}

  [[nodiscard]] const std::string& root() const { return root_; }
  const FolderListing& listing();
  /// The files whose path ends with the folders and the name in `tail`, in any letter case.
  std::vector<std::string> ending_in(std::string_view tail);
  /// The shaders that may include `path`, directly or not: the most direct first, then the nearest.
  /// It goes by file names alone, so the caller must read one to be sure.
  std::vector<std::string> includers_of(const std::string& path);
  /// Whether any shader includes a file of that name.
  bool is_included(const std::string& path);
  /// Forgets what it knows if the disk has changed since. Says whether it did.
  bool refresh();

 private:
  using PathsByName = std::map<std::string, std::vector<std::string>>;  // by file name, in lower case
  const PathsByName& by_name();
  const PathsByName& includers();
  void watch(const std::string& path);

  std::string root_;
  FileStore* files_;
  std::optional<FolderListing> listing_;
  std::optional<PathsByName> by_name_;
  std::optional<PathsByName> includers_;
  std::map<std::string, std::int64_t> modified_;  // of each folder and file that the answers rest on
  struct Scanned {
    FileRef file;
    bool was_open = false;  // in an editor, where it changes with no trace on disk
  };
  std::map<std::string, Scanned> scanned_;
};

}  // namespace core
