// Holds shaders against their host program.
//
// A shader's facts are checked at once against what is already known, so no edit waits for the host. Then the
// shader is followed: the index finds its pairs, workers read those, and each step ends in a call of the
// shader's listener, which applies what is known again. A parse takes a second or more, so edits to the host
// are taken up only when typing pauses.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "server/lsp/host_indexes.hpp"
#include "server/lsp/host_layouts.hpp"

namespace server {

inline bool is_with_host(const core::Mismatch& mismatch) {
  return mismatch.kind == core::MismatchKind::host || mismatch.kind == core::MismatchKind::host_binding;
}

/// For use on the event loop's thread.
class HostWatch {
 public:
  struct Shader {
    core::Path path;
    bool is_open = true;

    auto operator<=>(const Shader&) const = default;
  };
  /// What `apply` went by, or would have if it were known.
  struct Needs {
    std::vector<core::HostRequest> requests;  // also for a pair that the answer has done away with
    core::PathSet roots;                      // to search
    bool has_mismatch = false;                // whose place in the host has to follow edits
  };
  /// Called when what `apply` adds may have changed.
  using Listener = std::function<void()>;

  /// `documents` has the text of the open shaders.
  HostWatch(protocol::EventLoop& loop, DiskWatch& watch, const core::Overlays& documents, Timeout timeout);

  /// Adds the pairs that are found, and the mismatches with what is known so far. It reads no file.
  Needs apply(const Shader& shader, std::span<core::ShaderFacts> facts);
  /// Starts to read what is lacking.
  void follow(const Shader& shader, const Needs& needs, Listener listener);
  /// For facts that are made elsewhere: `listener` is called soon, to apply and follow for the first time.
  void adopt(const Shader& shader, Listener listener);
  void forget(const Shader& shader);

  // Of a host file.
  void set_text(const std::string& uri, const core::Path& path, std::string text);
  void close(const std::string& uri);
  /// The editor's text of a document has changed, come or gone.
  void on_text(const core::Path& path);
  /// Takes up those changes, and gives their paths.
  core::PathSet catch_up();
  /// The same, if none has come since the last tick.
  core::PathSet tick() { return std::exchange(is_typing_, false) ? core::PathSet{} : catch_up(); }

  /// Of the host type of `pair`, or of a member of that, in the newest text. Empty if it has been edited.
  [[nodiscard]] core::SourceRange name_range_of(const core::HostType& type, const core::HostPair& pair) const;
  [[nodiscard]] const HostFiles& files() const { return files_; }
  [[nodiscard]] HostIndexes& indexes() { return indexes_; }
  /// Whether a listener has yet to hear of something, so that its facts are of an older reading.
  [[nodiscard]] bool has_news() const { return !with_news_.empty(); }
  [[nodiscard]] bool is_settled() const;

 private:
  struct Followed {
    Needs needs;
    Listener listener;
  };

  void check_pairs(const Shader& shader, std::span<core::ShaderFacts> facts,
                   std::span<const core::HostRequest> requests);
  void update_wants();
  void announce(const Shader& shader);
  void announce_next();
  void announce_readers_of(const core::HostSource& source);

  protocol::EventLoop* loop_;
  HostFiles files_;
  std::map<Shader, Followed> followed_;
  std::deque<Shader> with_news_;
  core::PathSet with_new_text_;
  bool is_typing_ = false;
  std::optional<Shader> notes_libclang_;  // the one that says for all that it is missing
  HostLayouts layouts_;
  HostIndexes indexes_;
};

}  // namespace server
