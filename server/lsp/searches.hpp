// Requests that read more than their own document are answered beside the event loop.
//
// A search works on a copy of the unsaved text, in a workspace that only its thread touches. When any text or
// setting changes, every search is stopped and its request is handled anew, so no answer is about old text.
// Between searches, and only while the user pauses, the index is filled on the thread that searches it. Nothing
// is watched for it, since each search compares it with the disk.
#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <map>
#include <stop_token>

#include "core/fixes/fix_project.hpp"
#include "core/ide/project_search.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/indexing_progress.hpp"
#include "server/lsp/task_thread.hpp"

namespace server {

/// For use on the event loop's thread.
class Searches {
 public:
  /// Makes the result, on the loop's thread. No text has changed since the search began.
  using Answer = std::function<protocol::Json()>;
  /// Once it is asked to stop, what it returns is not used.
  template <typename Project>
  using Search = std::function<Answer(Project&, const std::stop_token&)>;
  using Handler = std::function<void(const protocol::Call&)>;

  /// `handle_again` gets each request whose search was overtaken by a change to another text than its own.
  Searches(protocol::EventLoop& loop, protocol::Connection& connection, const Client& client,
           Documents& documents, Handler handle_again);
  Searches(const Searches&) = delete;
  Searches& operator=(const Searches&) = delete;
  ~Searches();

  // Each takes over the duty to reply to `call`, which is about `document` unless that is null.
  void in_index(const protocol::Call& call, const Document* document, Search<core::ProjectSearch> search);
  void in_fix_project(const protocol::Call& call, const Document* document, Search<core::FixProject> search);

  void cancel(const protocol::Json& id);
  /// Call it whenever an open text or a choice changes.
  void restart_all();
  void configure(const core::UserSettings& settings);
  /// Blocks until every request has its reply.
  void finish_all();

  /// Goes on with the index, if nothing has happened since the last tick.
  void tick();
  [[nodiscard]] bool is_indexed() const { return !is_index_due_ && !indexing_; }
  [[nodiscard]] std::size_t indexed_shaders() const { return indexed_shaders_; }

 private:
  struct Pending {
    protocol::Call call;
    std::string uri;     // empty unless it is about a document
    core::FileRef text;  // of that
    std::stop_source stop;
    std::future<Answer> answer;
  };

  void start(TaskThread& thread, const protocol::Call& call, const Document* document,
             std::function<Answer(const std::stop_token&)> search);
  /// Replies, or has the request handled again. It does nothing the second time.
  void finish(std::uint64_t number);
  void pause_indexing();

  protocol::EventLoop* loop_;
  protocol::Connection* connection_;
  Documents* documents_;
  Handler handle_again_;
  IndexingProgress progress_;
  std::uint64_t started_ = 0;
  std::map<std::uint64_t, Pending> pending_;
  bool is_index_due_ = false;
  bool is_quiet_ = false;
  std::optional<std::stop_source> indexing_;
  std::size_t indexed_shaders_ = 0;

  // Apart, so that a fix never waits for a search of the whole project. Each thread stops before its state
  // goes.
  core::ProjectSearch index_;
  core::FixProject fix_project_;
  TaskThread index_thread_;
  TaskThread fix_thread_;
};

}  // namespace server
