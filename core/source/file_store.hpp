#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/source/paths.hpp"
#include "core/source/source_file.hpp"

namespace core {

/// A regular file, within the limit on size.
Result<std::string> read_bytes(const std::string& path);

/// The files on disk, overlaid with the editor's unsaved text. Paths are canonical. Not thread-safe.
class FileStore {
 public:
  /// The same FileRef for as long as the file is unchanged.
  Result<FileRef> load(const std::string& path);
  /// Null when it is missing or cannot be read.
  FileRef load_if_present(const std::string& path);
  /// True for an overlay and for anything on disk but a folder.
  [[nodiscard]] bool exists(const std::string& path) const;

  void set_overlay(const std::string& path, std::string text);
  void set_overlay(const FileRef& file) { overlays_[file->path()] = file; }
  void remove_overlay(const std::string& path) { overlays_.erase(path); }
  void remove_all_overlays() { overlays_.clear(); }
  [[nodiscard]] const std::map<std::string, FileRef>& overlays() const { return overlays_; }

 private:
  struct Saved {
    FileRef file;
    std::int64_t modified = 0;
    std::uintmax_t size = 0;
  };

  std::map<std::string, FileRef> overlays_;
  std::map<std::string, Saved> saved_;
};

}  // namespace core
