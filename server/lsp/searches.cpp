#include "server/lsp/searches.hpp"

#include <ranges>
#include <utility>

#include "server/lsp/replies.hpp"

namespace server {

using protocol::Call;
using protocol::ErrorCode;

Searches::Searches(protocol::EventLoop& loop, protocol::Connection& connection, const Client& client,
                   Documents& documents, Handler handle_again)
    : loop_(&loop),
      connection_(&connection),
      documents_(&documents),
      handle_again_(std::move(handle_again)),
      progress_(connection, client) {}

Searches::~Searches() {
  pause_indexing();
  for (Pending& pending : pending_ | std::views::values) pending.stop.request_stop();
}

void Searches::in_index(const Call& call, const Document* document, Search<core::ProjectSearch> search) {
  pause_indexing();
  start(index_thread_, call, document,
        [this, search = std::move(search), overlays = documents_->overlays()](const std::stop_token& stop) {
          index_.shaders().refresh(overlays);
          return search(index_, stop);
        });
}

void Searches::in_fix_project(const Call& call, const Document* document, Search<core::FixProject> search) {
  start(fix_thread_, call, document,
        [this, search = std::move(search), overlays = documents_->overlays()](const std::stop_token& stop) {
          fix_project_.workspace().files().set_overlays(overlays);
          fix_project_.mark_stale();
          return search(fix_project_, stop);
        });
}

void Searches::start(TaskThread& thread, const Call& call, const Document* document,
                     std::function<Answer(const std::stop_token&)> search) {
  Pending pending{.call = call};
  if (document != nullptr) {
    pending.uri = document->uri;
    pending.text = documents_->overlays().at(document->path);
  }
  std::packaged_task<Answer()> task{[search = std::move(search), stop = pending.stop.get_token()] {
    return stop.stop_requested() ? Answer{} : search(stop);
  }};
  pending.answer = task.get_future();
  pending_.emplace(++started_, std::move(pending));
  thread.post([this, number = started_, task = std::move(task)]() mutable {
    task();
    loop_->post([this, stopped = number] { finish(stopped); });
  });
}

void Searches::finish(std::uint64_t number) {
  const auto found = pending_.extract(number);
  if (!found) return;
  Pending& pending = found.mapped();
  const Call& call = pending.call;
  if (!pending.stop.stop_requested()) {
    if (pending.text) documents_->use(pending.uri);  // so that places are given under the URI that asks
    return guarded(*connection_, call, [&] { connection_->reply(*call.id, pending.answer.get()()); });
  }
  const std::string* text = pending.text ? documents_->text_of(pending.uri) : nullptr;
  // If another URI's text counts now, searches under the two would stop each other for ever.
  const bool is_same = text != nullptr && *text == pending.text->text() && !documents_->differs(pending.uri);
  if (!pending.text || is_same) return handle_again_(call);
  connection_->reply_error(
      *call.id, {ErrorCode::content_modified, "the file was edited or closed during the request: ask again"});
}

void Searches::cancel(const protocol::Json& id) {
  const auto found =
      std::ranges::find_if(pending_, [&id](const auto& entry) { return *entry.second.call.id == id; });
  if (found == pending_.end()) return;
  found->second.stop.request_stop();
  pending_.erase(found);
  reply_cancelled(*connection_, id);
}

void Searches::restart_all() {
  pause_indexing();
  is_index_due_ = true;
  // Behind the messages that have arrived, so that a burst of edits restarts each once.
  for (auto& [number, pending] : pending_) {
    if (pending.stop.request_stop()) loop_->post([this, stopped = number] { finish(stopped); });
  }
}

void Searches::configure(const core::UserSettings& settings) {
  restart_all();
  index_thread_.post([this, settings] {
    index_.shaders().configure(settings);
    loop_->post([this] { progress_.finish(); });
  });
}

void Searches::finish_all() {
  while (!pending_.empty()) finish(pending_.begin()->first);
  pause_indexing();
}

void Searches::pause_indexing() {
  is_quiet_ = false;
  if (indexing_ && indexing_->request_stop()) is_index_due_ = true;
}

void Searches::tick() {
  const bool is_busy = !pending_.empty() || documents_->pending_count() > 0;
  if (!std::exchange(is_quiet_, !is_busy) || is_busy || !is_index_due_ || indexing_) return;
  is_index_due_ = false;
  index_thread_.post([this, stop = indexing_.emplace().get_token(), roots = documents_->project_roots(),
                      overlays = documents_->overlays()] {
    core::ShaderIndex& shaders = index_.shaders();
    // Whatever this throws, a search meets again, and reports.
    std::packaged_task{[&] {
      shaders.refresh(overlays);
      for (const core::Path& root : roots) {
        shaders.fill(root, stop, [this](std::size_t unread) {
          loop_->post([this, unread] { progress_.advance(unread); });
        });
      }
    }}();
    loop_->post([this, reads = shaders.reads(), was_stopped = stop.stop_requested()] {
      if (!was_stopped) progress_.finish();
      indexing_.reset();
      indexed_shaders_ = reads;
    });
  });
}

}  // namespace server
