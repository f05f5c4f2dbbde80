// The shaders that are not open, but that an open host file has to agree with.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>

#include "server/lsp/documents.hpp"
#include "server/lsp/shader_finder.hpp"

namespace server {

/// Keeps them found, and held against the host. For use on the event loop's thread.
class ClosedShaders {
 public:
  using Facts = std::map<core::Path, std::vector<core::ShaderFacts>>;
  /// Called when a shader's facts may have changed, and with none when it is dropped.
  using Listener = std::function<void(const core::Path&, std::span<const core::ShaderFacts>)>;

  ClosedShaders(protocol::EventLoop& loop, DiskWatch& watch, Documents& documents, Timeout timeout,
                Listener listener);

  void configure(const core::UserSettings& user);
  /// The editor's text of these has changed, come or gone.
  void on_texts(const core::PathSet& paths);

  /// It may still have a shader that was opened a moment ago.
  [[nodiscard]] const Facts& facts() const { return facts_; }
  /// Whether all is known of the host, for open shaders too.
  [[nodiscard]] bool is_settled() const { return !backlog_.is_busy() && hosts_->is_settled(); }

 private:
  struct Host {
    Subscriber subscriber = 0;
    FoundShaders found;
    core::PathSet inputs;     // of the related shaders
    core::PathSet documents;  // that were open, and so left out
  };

  Backlog<core::Path>::Job job_for(const core::Path& host);
  void accept(const core::Path& path, const FoundShaders& found);
  void drop_unrelated();
  void check(const std::shared_ptr<const ClosedShader>& shader);

  DiskWatch* watch_;
  Documents* documents_;
  HostWatch* hosts_;
  Timeout timeout_;
  Listener listener_;
  core::UserSettings user_;
  std::map<core::Path, Host> by_host_;
  Facts facts_;
  std::shared_ptr<ShaderFinder> finder_;  // only the backlog's thread uses it; null while no host file is open
  Backlog<core::Path> backlog_;
};

}  // namespace server
