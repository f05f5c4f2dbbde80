// The other stages of each open document's pipelines.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/stages/pipelines.hpp"
#include "core/workspace/workspace.hpp"
#include "protocol/event_loop.hpp"
#include "server/lsp/compile_lane.hpp"

namespace server {

/// Keeps them read, on a thread that starts when a document first needs it. An edit is then checked against
/// what is already known, at once. For use on the event loop's thread.
class StageWatch {
 public:
  /// Called with a document's path when what `apply` adds to it may have changed.
  using Listener = std::function<void(const core::Path&)>;
  /// Other stages are compiled by the workers that the documents have, since a second would double the memory.
  using Lanes = std::function<CompileLane&(core::Language)>;

  StageWatch(protocol::EventLoop& loop, core::FileStore& files, Timeout timeout, Lanes lanes, Listener listener)
      : loop_(&loop),
        files_(&files),
        timeout_(timeout),
        lanes_(std::move(lanes)),
        listener_(std::move(listener)) {}
  StageWatch(const StageWatch&) = delete;
  StageWatch& operator=(const StageWatch&) = delete;
  ~StageWatch() { stop_.request_stop(); }

  /// Adds to one document's facts the mismatches with what is known so far.
  void apply(const core::Path& path, std::span<core::ShaderFacts> facts) const;
  /// Starts to read what a document lacks, now that its own findings are out.
  void follow(const core::Path& path, std::span<const core::ShaderFacts> facts, const core::UserSettings& user);
  void forget(const core::Path& path);
  /// Reads again what has changed of all that one document needs.
  void check(const core::Path& path);
  void check_all();
  /// Where a change on disk would give `check` something to find. The result may be called on any thread.
  [[nodiscard]] std::function<core::PathSet()> inputs(const core::Path& path) const;

 private:
  /// The other files of a document's pipelines.
  struct Neighbours {
    std::vector<core::Pipeline> pipelines;
    std::map<core::Path, std::vector<core::ShaderFacts>> by_path;
    std::vector<core::Unit> units;
  };

  struct Followed {
    core::ShaderFacts outline;  // what finds its pipelines
    core::UserSettings user;
    std::shared_ptr<const Neighbours> neighbours;
  };

  void refresh_neighbours(const core::Path& path, bool must_read);
  std::shared_ptr<const Neighbours> read_neighbours(std::vector<core::Pipeline> pipelines,
                                                    const core::Path& path, const core::UserSettings& user);

  protocol::EventLoop* loop_;
  core::FileStore* files_;
  Timeout timeout_;
  Lanes lanes_;
  Listener listener_;
  std::map<core::Path, Followed> followed_;

  // A lane starts a second job beside one that is slow, so its state has a lock.
  std::mutex mutex_;
  core::Workspace workspace_;
  core::Siblings siblings_;
  std::map<core::Path, std::shared_ptr<const Neighbours>> read_neighbours_;

  std::stop_source stop_;
  std::optional<CompileLane> lane_;  // last, so that it stops before the rest is destroyed
};

}  // namespace server
