// The operating system's reports of changes in folders.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/base/path.hpp"

namespace server::platform {

struct FileEvent {
  core::Path path;             // empty when events were lost, so that anything may have changed
  bool changes_entry = false;  // it has appeared, gone or been replaced, and not only been written to
};

/// Watches folders, without those below them. For use on one thread.
class FolderWatch {
 public:
  /// Called on a thread of the watch's own. Events that come close together are given at once.
  using Listener = std::function<void(std::vector<FileEvent>)>;

  enum class Outcome : std::uint8_t {
    watched,
    not_a_folder,  // or not there
    unavailable,   // for want of permission, past the system's limit, or on Windows
    remote,        // on a file system that is changed without this machine's knowledge
  };

  explicit FolderWatch(Listener listener);
  ~FolderWatch();
  FolderWatch(const FolderWatch&) = delete;
  FolderWatch& operator=(const FolderWatch&) = delete;

  /// Watches the folder that is at `path` now, in place of any that was there before.
  Outcome add(const core::Path& path);
  void remove(const core::Path& path);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace server::platform
