#include "server/lsp/disk_watch.hpp"

#include <ranges>
#include <utility>

#include "protocol/uri.hpp"

namespace server {

using protocol::Json;

void DiskWatch::prefer(FileWatcher watcher) {
  if (std::exchange(preferred_, watcher) == watcher) return;
  if (watcher == FileWatcher::client) register_with_client();
  apply_preference();
}

void DiskWatch::register_with_client() {
  if (!client_->watches_files || registration_ != Registration::none) return;
  registration_ = Registration::asked;
  // A header can have any name.
  const Json registration{{"id", "files"},
                          {"method", "workspace/didChangeWatchedFiles"},
                          {"registerOptions", {{"watchers", Json::array({{{"globPattern", "**/*"}}})}}}};
  connection_->request("client/registerCapability", {{"registrations", Json::array({registration})}},
                       [this](const Json&) {
                         registration_ = Registration::accepted;
                         apply_preference();
                       });
}

void DiskWatch::apply_preference() {
  platform::FolderWatch::Listener listener;
  if (preferred_ == FileWatcher::system) {
    // By way of the loop, which outlives both threads.
    listener = [this, loop = loop_](std::vector<platform::FileEvent> events) {
      loop->post([this, events = std::move(events)] { post_events(events); });
    };
  }
  std::vector<core::Path> folders;
  if (registration_ == Registration::accepted && preferred_ != FileWatcher::poll) folders = client_->folders;
  ++unfinished_updates_;
  thread_.post([this, listener, folders] { announce(paths_.use_watchers(listener, folders), true); });
}

Subscriber DiskWatch::subscribe(std::function<void()> on_change) {
  listeners_[++subscribers_] = std::move(on_change);
  return subscribers_;
}

void DiskWatch::unsubscribe(Subscriber subscriber) {
  listeners_.erase(subscriber);
  set_inputs(subscriber, [] { return core::PathSet{}; });
}

void DiskWatch::tick() {
  const bool has_update = !new_inputs_.empty();
  if (!has_update && polled_count_ == 0) return;
  unfinished_updates_ += has_update ? 1 : 0;
  thread_.post([this, updates = std::exchange(new_inputs_, {})] {
    Subscribers affected;
    for (const auto& [subscriber, inputs] : updates) {
      if (paths_.set_inputs(subscriber, inputs())) affected.insert(subscriber);
    }
    // A subscriber may have read a file that no poll has seen, whose going would then be missed.
    affected.insert_range(paths_.poll(!affected.empty()));
    announce(std::move(affected), !updates.empty());
  });
}

void DiskWatch::on_client_events(const Json& params) {
  if (registration_ == Registration::none) {
    // Nobody asked for these, so they may be about anything. The next request must already see the change.
    for (const auto& listener : listeners_ | std::views::values) listener();
    return;
  }
  constexpr int changed = 2;
  std::vector<std::pair<std::string, bool>> changes;
  for (const Json& change : params.at("changes"))
    changes.emplace_back(change.at("uri").get<std::string>(), change.at("type") != changed);
  thread_.post([this, changes = std::move(changes)] {
    std::vector<platform::FileEvent> events;
    for (const auto& [uri, changes_entry] : changes) {
      // The workspace may be reached through a link, but an entry that is a link is itself what has changed.
      const core::Path path = core::Path::verbatim(protocol::path_of_uri(uri).value_or(""));
      if (!path.empty()) events.push_back({path.parent().without_links() / path.name(), changes_entry});
    }
    announce(paths_.on_events(events), false);
  });
}

void DiskWatch::post_events(std::vector<platform::FileEvent> events) {
  thread_.post([this, events = std::move(events)] { announce(paths_.on_events(events), false); });
}

void DiskWatch::announce(Subscribers affected, bool ends_update) {
  if (affected.empty() && !ends_update) return;
  loop_->post([this, ends_update, affected = std::move(affected), needs_client = paths_.needs_client(),
               polled_count = paths_.polled_count()] {
    unfinished_updates_ -= ends_update ? 1 : 0;
    polled_count_ = polled_count;
    if (needs_client) register_with_client();
    for (const Subscriber subscriber : affected) {
      if (const auto listener = listeners_.find(subscriber); listener != listeners_.end()) listener->second();
    }
  });
}

}  // namespace server
