#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"
#include "core/source/disk.hpp"
#include "core/source/source_file.hpp"

namespace core {

/// A null one hides the file: see past_overlays.hpp.
using Overlays = std::map<Path, FileRef>;

/// The files on disk, overlaid with the editor's unsaved text. Not thread-safe.
class FileStore {
 public:
  /// The same FileRef for as long as the file is unchanged.
  Result<FileRef> load(const Path& path);
  /// Null when it is missing or cannot be read.
  FileRef load_if_present(const Path& path);
  /// True for an overlay and for anything on disk but a folder.
  [[nodiscard]] bool exists(const Path& path) const;

  void set_overlay(const Path& path, std::string text);
  void set_overlay(const FileRef& file) { overlays_[file->path()] = file; }
  void remove_overlay(const Path& path) { overlays_.erase(path); }
  void remove_all_overlays() { overlays_.clear(); }
  void set_overlays(Overlays overlays) { overlays_ = std::move(overlays); }
  [[nodiscard]] const Overlays& overlays() const { return overlays_; }

 private:
  struct Saved {
    FileRef file;
    disk::Version version;
  };

  Overlays overlays_;
  std::map<Path, Saved> saved_;
};

}  // namespace core
