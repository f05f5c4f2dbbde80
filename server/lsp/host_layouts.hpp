// The layouts of the host's types, kept read as files change on disk and in the editor.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>

#include "core/host/check.hpp"
#include "server/lsp/backlog.hpp"
#include "server/lsp/disk_watch.hpp"
#include "server/lsp/host_files.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {

/// For use on the event loop's thread. Workers do the reading.
class HostLayouts {
 public:
  using Types = std::map<core::HostSource, std::set<std::string>>;
  /// Called when a source has been read anew.
  using Listener = std::function<void(const core::HostSource&)>;

  HostLayouts(protocol::EventLoop& loop, DiskWatch& watch, const HostFiles& files, Timeout timeout,
              Listener listener);

  /// In place of those that were wanted before.
  void want(const Types& types);
  /// The editor's text of these has changed, come or gone. Gives the sources that rest on one.
  std::set<core::HostSource> on_texts(const core::PathSet& paths);

  /// What is known, less what was read from another version of a file than the one in `texts`. Adds to those
  /// the versions that the results' positions count in.
  [[nodiscard]] core::HostResults results_for(std::span<const core::HostRequest> requests,
                                              core::Overlays& texts) const;
  /// The version of a file that the result for `source` was read from. Null if it rests on no such file.
  [[nodiscard]] core::FileRef text_read(const core::HostSource& source, const core::Path& path) const;
  [[nodiscard]] bool is_busy() const { return backlog_.is_busy(); }

 private:
  struct Reading {
    std::vector<std::string> types;
    core::HostResult result;
    core::PathSet inputs;                 // even if it failed
    std::vector<core::FileStamp> stamps;  // of those that were read from the disk
    core::Overlays unsaved;               // the others
    core::Overlays texts;                 // those that an answer points into, or that a shader may share
  };
  struct Source {
    std::set<std::string> types;  // empty while it is not wanted
    Subscriber subscriber = 0;
    std::shared_ptr<const Reading> reading;
  };

  Backlog<core::HostSource>::Job job_for(const core::HostSource& source);
  void accept(const core::HostSource& source, const std::shared_ptr<const Reading>& reading);
  void watch_inputs(const Source& source);

  // On the other thread.
  core::Overlays unsaved_among(core::Overlays open);
  static bool is_current(const Reading& reading, const core::HostRequest& request, core::Overlays unsaved);
  Reading read(core::HostRequest request, const core::Overlays& open, const core::Overlays& unsaved,
               const std::stop_token& stop);

  DiskWatch* watch_;
  const HostFiles* files_;
  Timeout timeout_;
  Listener listener_;
  std::map<core::HostSource, Source> sources_;
  core::FileStore saved_;  // only the backlog's thread touches it
  Backlog<core::HostSource> backlog_;
};

}  // namespace server
