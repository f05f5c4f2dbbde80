#include "server/lsp/watched_paths.hpp"

#include <algorithm>
#include <utility>

namespace server {
namespace {

/// Polling rests this many times as long as it took, so a huge project is looked at less often.
constexpr int rest_per_poll = 100;

/// Such a file can be written to with no event in its folder.
bool has_another_name(const core::Path& path) {
  return core::disk::is_file(path) && core::disk::has_hard_links(path);
}

}  // namespace

Subscribers WatchedPaths::use_watchers(platform::FolderWatch::Listener system_listener,
                                       std::vector<core::Path> client_folders) {
  system_.reset();
  if (system_listener) system_.emplace(std::move(system_listener));
  client_folders_ = std::move(client_folders);
  Subscribers affected;
  watch_again_below({}, affected);
  return affected;
}

bool WatchedPaths::set_inputs(Subscriber subscriber, core::PathSet paths) {
  const core::PathSet before = std::exchange(inputs_[subscriber], {});
  for (const core::Path& path : paths) {
    if (before.contains(path)) continue;
    Node& node = node_at(path);
    node.subscribers.insert(subscriber);
    if (node.subscribers.size() == 1) choose_polling(path, node);
  }
  for (const core::Path& path : before) {
    if (paths.contains(path)) continue;
    nodes_.at(path).subscribers.erase(subscriber);
    prune(path);
  }
  const bool differs = paths != before;
  inputs_.erase(subscriber);
  if (!paths.empty()) inputs_.emplace(subscriber, std::move(paths));
  return differs;
}

Subscribers WatchedPaths::on_events(std::span<const platform::FileEvent> events) {
  Subscribers affected;
  for (const auto& [path, changes_entry] : events) {
    if (path.empty()) {
      watch_again_below({}, affected);
      continue;
    }
    if (const auto found = nodes_.find(path); found != nodes_.end()) {
      affected.insert_range(found->second.subscribers);
      if (changes_entry) watch(path, found->second);
      if (changes_entry && found->second.children > 0) watch_again_below(path, affected);
    }
    const auto folder = changes_entry ? nodes_.find(path.parent()) : nodes_.end();
    if (folder != nodes_.end()) affected.insert_range(folder->second.subscribers);
  }
  return affected;
}

Subscribers WatchedPaths::poll(bool is_urgent) {
  const auto start = std::chrono::steady_clock::now();
  Subscribers affected;
  if (!is_urgent && start < next_poll_) return affected;
  for (auto& [path, last] : polled_) {
    const Node& node = nodes_.at(path);
    const Sighting now = look_at(path, node);
    if (std::exchange(last, now) != now) affected.insert_range(node.subscribers);
  }
  next_poll_ = start + (std::chrono::steady_clock::now() - start) * rest_per_poll;
  return affected;
}

WatchedPaths::Sighting WatchedPaths::look_at(const core::Path& path, const Node& node) {
  return {core::disk::version_of(path), node.is_linked ? path.without_links() : core::Path{}};
}

WatchedPaths::Node& WatchedPaths::node_at(const core::Path& path) {
  const auto [found, is_new] = nodes_.try_emplace(path);
  if (!is_new) return found->second;
  if (const core::Path parent = path.parent(); parent != path) ++node_at(parent).children;
  watch(path, found->second);
  return found->second;
}

void WatchedPaths::prune(const core::Path& path) {
  const Node& node = nodes_.at(path);
  if (!node.subscribers.empty()) return;
  polled_.erase(path);
  if (node.children > 0) return;
  nodes_.erase(path);
  if (system_) system_->remove(path);
  const core::Path parent = path.parent();
  if (parent == path) return;
  --nodes_.at(parent).children;
  prune(parent);
}

void WatchedPaths::watch(const core::Path& path, Node& node) {
  node.as_folder = system_ ? system_->add(path) : Outcome::unavailable;
  const Node& parent = nodes_.at(path.parent());
  node.as_entry = parent.as_folder == Outcome::not_a_folder ? parent.as_entry : parent.as_folder;
  node.is_linked = parent.is_linked || core::disk::is_link(path);
  if (!node.subscribers.empty()) choose_polling(path, node);
}

void WatchedPaths::choose_polling(const core::Path& path, const Node& node) {
  const Outcome outcome = node.as_folder == Outcome::not_a_folder ? node.as_entry : node.as_folder;
  const auto holds_it = [&path](const core::Path& folder) { return path == folder || path.within(folder); };
  // The client asks the same system, so it knows no more of a remote file.
  const bool is_left_to_client = outcome == Outcome::unavailable;
  needs_client_ |= system_ && is_left_to_client;
  const bool is_reported =
      outcome == Outcome::watched || (is_left_to_client && std::ranges::any_of(client_folders_, holds_it));
  if (is_reported && !node.is_linked && !has_another_name(path)) {
    polled_.erase(path);
  } else {
    polled_[path] = look_at(path, node);
  }
}

void WatchedPaths::watch_again_below(const core::Path& top, Subscribers& affected) {
  for (auto& [path, node] : nodes_) {
    if (!top.empty() && !path.within(top)) continue;
    watch(path, node);
    affected.insert_range(node.subscribers);
  }
}

}  // namespace server
