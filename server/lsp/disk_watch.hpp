#pragma once

#include <functional>
#include <map>
#include <vector>

#include "protocol/json_rpc.hpp"
#include "server/lsp/client.hpp"
#include "server/lsp/task_thread.hpp"
#include "server/lsp/watched_paths.hpp"

namespace server {

/// Tells subscribers when what they have read may have changed on disk. For use on the event loop's thread; all
/// that touches the disk runs on another.
class DiskWatch {
 public:
  /// It is run on the other thread. WatchedPaths says what the paths mean.
  using Inputs = std::function<core::PathSet()>;

  DiskWatch(protocol::EventLoop& loop, protocol::Connection& connection, const Client& client)
      : loop_(&loop), connection_(&connection), client_(&client) {}

  /// The first to try. Until this is called, everything is polled.
  void prefer(FileWatcher watcher);
  /// Call it when the workspace's folders change, since the client watches only those.
  void apply_preference();

  Subscriber subscribe(std::function<void()> on_change);
  void unsubscribe(Subscriber subscriber);
  /// From the next tick on. New inputs count as a change, since one may have come before they were watched.
  void set_inputs(Subscriber subscriber, Inputs inputs) { new_inputs_[subscriber] = std::move(inputs); }
  void tick();

  /// With the parameters of workspace/didChangeWatchedFiles.
  void on_client_events(const protocol::Json& params);
  /// For a file that the editor has opened or closed, and that need not be on disk.
  void on_overlay(const core::Path& path) { post_events({{path, true}}); }

  /// Whether all inputs that were set are being watched.
  [[nodiscard]] bool is_settled() const { return new_inputs_.empty() && unfinished_updates_ == 0; }
  [[nodiscard]] std::size_t polled_count() const { return polled_count_; }

 private:
  enum class Registration : std::uint8_t { none, asked, accepted };

  void register_with_client();
  void post_events(std::vector<platform::FileEvent> events);
  /// On the other thread.
  void announce(Subscribers affected, bool ends_update);

  protocol::EventLoop* loop_;
  protocol::Connection* connection_;
  const Client* client_;
  FileWatcher preferred_ = FileWatcher::poll;
  Registration registration_ = Registration::none;
  Subscriber subscribers_ = 0;
  std::map<Subscriber, std::function<void()>> listeners_;
  std::map<Subscriber, Inputs> new_inputs_;
  std::size_t unfinished_updates_ = 0;
  std::size_t polled_count_ = 0;

  WatchedPaths paths_;  // only `thread_` touches it
  TaskThread thread_;
};

}  // namespace server
