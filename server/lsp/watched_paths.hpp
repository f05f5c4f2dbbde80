// Who depends on which paths, and how a change to each is noticed.
//
// The paths and all the folders above them form a tree. The system is asked to watch each node that is a
// folder, so a path that does not exist yet is covered by the nearest folder that does. What the system cannot
// watch is left to the client if it is in the workspace, and only the rest is polled. So is a path that leads
// through a symbolic link, since what it leads to can come and go with no event in any folder of the tree.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/source/disk.hpp"
#include "server/platform/folder_watch.hpp"

namespace server {

using Subscriber = std::uint64_t;
using Subscribers = std::set<Subscriber>;

/// Not thread-safe. Whatever returns subscribers gives those that may have missed a change.
class WatchedPaths {
 public:
  /// Without a listener for its events, the system is not asked. The client reports on `client_folders`.
  Subscribers use_watchers(platform::FolderWatch::Listener system_listener,
                           std::vector<core::Path> client_folders);
  /// A path need not exist, and a folder stands for the names in it. Says whether they differ from the last.
  bool set_inputs(Subscriber subscriber, core::PathSet paths);
  Subscribers on_events(std::span<const platform::FileEvent> events);
  /// Looks at the paths that nobody watches. Unless it is urgent, it takes no more than its share of the time.
  Subscribers poll(bool is_urgent);

  /// Whether the system has failed to watch a folder that a client could.
  [[nodiscard]] bool needs_client() const { return needs_client_; }
  [[nodiscard]] std::size_t polled_count() const { return polled_.size(); }

 private:
  using Outcome = platform::FolderWatch::Outcome;
  struct Node {
    Subscribers subscribers;
    std::size_t children = 0;
    Outcome as_folder = Outcome::unavailable;
    Outcome as_entry = Outcome::unavailable;  // that of the nearest folder above it
    bool is_linked = false;                   // it or a folder above it is a symbolic link, which may dangle
  };
  struct Sighting {
    core::disk::Version version;
    core::Path target;  // of a linked path

    bool operator==(const Sighting&) const = default;
  };

  static Sighting look_at(const core::Path& path, const Node& node);
  Node& node_at(const core::Path& path);
  void prune(const core::Path& path);
  void watch(const core::Path& path, Node& node);
  void choose_polling(const core::Path& path, const Node& node);
  /// An empty path stands for all.
  void watch_again_below(const core::Path& top, Subscribers& affected);

  std::optional<platform::FolderWatch> system_;
  std::vector<core::Path> client_folders_;
  bool needs_client_ = false;
  std::map<core::Path, Node> nodes_;  // a folder comes before what is in it
  std::map<Subscriber, core::PathSet> inputs_;
  std::map<core::Path, Sighting> polled_;
  std::chrono::steady_clock::time_point next_poll_;
};

}  // namespace server
