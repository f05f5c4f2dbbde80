#include "server/lsp/closed_shaders.hpp"

#include <algorithm>
#include <ranges>

namespace server {
namespace {

/// Of those that are open, the ones that were used last.
constexpr std::size_t max_hosts_followed = 8;

}  // namespace

ClosedShaders::ClosedShaders(protocol::EventLoop& loop, DiskWatch& watch, Documents& documents, Timeout timeout,
                             Listener listener)
    : watch_(&watch),
      documents_(&documents),
      hosts_(&documents.hosts()),
      timeout_(timeout),
      listener_(std::move(listener)),
      backlog_(loop, std::bind_front(&ClosedShaders::job_for, this)) {}

void ClosedShaders::configure(const core::UserSettings& user) {
  user_ = user;
  if (finder_) backlog_.discard(std::exchange(finder_, nullptr));
  for (const core::Path& path : by_host_ | std::views::keys) backlog_.add(path);
}

void ClosedShaders::on_texts(const core::PathSet& paths) {
  if (paths.empty()) return;
  std::map<core::Path, Host> before = std::exchange(by_host_, {});
  for (const HostFiles::Open& open : hosts_->files().all()) {
    const core::Path& path = open.text->path();
    if (by_host_.size() == max_hosts_followed || by_host_.contains(path) || !core::host_language_of(path))
      continue;
    const bool is_new = !by_host_.insert(before.extract(path)).inserted;
    Host& host = by_host_[path];
    if (is_new) host.subscriber = watch_->subscribe([this, path] { backlog_.add(path); });
    const auto matters = [&](const core::Path& changed) {
      return changed == path || host.inputs.contains(changed) ||
             host.documents.contains(changed) != documents_->by_path().contains(changed);
    };
    if (is_new || std::ranges::any_of(paths, matters)) backlog_.add(path);
  }
  for (const Host& host : before | std::views::values) watch_->unsubscribe(host.subscriber);
  if (by_host_.empty() && finder_) backlog_.discard(std::exchange(finder_, nullptr));
  drop_unrelated();
}

Backlog<core::Path>::Job ClosedShaders::job_for(const core::Path& host) {
  const core::FileRef text = hosts_->files().overlay_at(host);
  if (!text || !by_host_.contains(host)) return {};
  by_host_.at(host).documents = {std::from_range, documents_->overlays() | std::views::keys};
  if (!finder_) finder_ = std::make_shared<ShaderFinder>(user_, timeout_);
  return [this, text, finder = finder_, documents = documents_->overlays(),
          open = hosts_->files().overlays()](const std::stop_token& stop) -> protocol::EventLoop::Task {
    const auto index_at = [&](const core::Path& root) {
      return hosts_->indexes().current_index(root, open, stop);
    };
    return [this, text, found = finder->find(text, documents, index_at, stop)] { accept(text->path(), found); };
  };
}

void ClosedShaders::accept(const core::Path& path, const FoundShaders& found) {
  if (!by_host_.contains(path)) return;
  Host& host = by_host_.at(path);
  host.found = found;
  host.inputs.clear();
  for (const std::shared_ptr<const ClosedShader>& shader : found.related) {
    host.inputs.insert_range(shader->inputs | std::views::keys);
    facts_.try_emplace(shader->path);
    hosts_->adopt({shader->path, false}, [this, shader] { check(shader); });
  }
  watch_->set_inputs(host.subscriber, [inputs = host.inputs] { return inputs; });
  drop_unrelated();
}

void ClosedShaders::drop_unrelated() {
  core::PathSet unrelated{std::from_range, facts_ | std::views::keys};
  for (const Host& host : by_host_ | std::views::values) {
    for (const std::shared_ptr<const ClosedShader>& shader : host.found.related) unrelated.erase(shader->path);
  }
  for (const core::Path& path : unrelated) {
    facts_.erase(path);
    hosts_->forget({path, false});
    listener_(path, {});
  }
}

void ClosedShaders::check(const std::shared_ptr<const ClosedShader>& shader) {
  std::vector<core::ShaderFacts>& facts = facts_[shader->path] = shader->facts;
  const HostWatch::Shader closed{shader->path, false};
  hosts_->follow(closed, hosts_->apply(closed, facts), [this, shader] { check(shader); });
  listener_(shader->path, facts);
}

}  // namespace server
