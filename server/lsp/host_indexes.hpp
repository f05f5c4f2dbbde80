// The index of each project's host program, and what that program provides to each shader.
//
// A large program has too many files to watch. So the watch covers those that load one of the shaders, with
// their headers, and the rest are compared with the disk whenever the user has been at work and pauses.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "core/host/bindings/binding_check.hpp"
#include "server/lsp/backlog.hpp"
#include "server/lsp/disk_watch.hpp"
#include "server/lsp/host_files.hpp"

namespace server {

/// For use on the event loop's thread, but for `current_index`.
class HostIndexes {
 public:
  using Shaders = std::map<core::Path, core::PathSet>;  // by root
  /// Called with each shader for which there is news.
  using Listener = std::function<void(const core::Path&)>;

  HostIndexes(protocol::EventLoop& loop, DiskWatch& watch, const HostFiles& files, Listener listener);

  /// In place of those that were wanted before.
  void want(const Shaders& shaders);
  void check_all();

  // Each is null until it has been read.
  [[nodiscard]] const core::HostIndex* index_at(const core::Path& root) const;
  [[nodiscard]] const core::Provisions* provisions_for(const core::Path& root, const core::Path& shader) const;
  [[nodiscard]] bool is_busy() const { return backlog_.is_busy(); }

  /// For any other thread. It blocks while the index is brought up to date.
  std::shared_ptr<const core::HostIndex> current_index(const core::Path& root, core::Overlays open,
                                                       const std::stop_token& stop);

 private:
  struct Known {
    std::shared_ptr<const core::HostIndex> index;
    std::shared_ptr<core::ProvisionReader> reader;  // only the backlog's thread uses it
    std::map<core::Path, std::shared_ptr<const core::Provisions>> provisions;
  };
  struct Project {
    core::PathSet shaders;
    Subscriber subscriber = 0;
    Known known;
  };

  Backlog<core::Path>::Job job_for(const core::Path& root);
  void accept(const core::Path& root, const Known& known);

  DiskWatch* watch_;
  const HostFiles* files_;
  Listener listener_;
  std::map<core::Path, Project> projects_;

  std::mutex mutex_;
  std::map<core::Path, std::shared_ptr<const core::HostIndex>> newest_;  // under `mutex_`
  Backlog<core::Path> backlog_;
};

}  // namespace server
