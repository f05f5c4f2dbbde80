#include "server/lsp/host_indexes.hpp"

#include <ranges>

namespace server {
namespace {

/// A program of no more files is watched whole. Polling as many takes about a millisecond.
constexpr std::size_t max_watched_host_files = 200;

core::PathSet worth_watching(const core::HostIndex& index, const core::PathSet& shaders) {
  std::vector<const core::HostFile*> files = index.files();
  if (files.size() > max_watched_host_files) {
    std::set<const core::HostFile*> loaders;
    for (const core::Path& shader : shaders)
      loaders.insert_range(index.mentions_of(shader) | std::views::transform(&core::ShaderMention::file));
    files.assign_range(loaders);
    for (const core::HostFile* loader : loaders) files.append_range(index.included_by(*loader));
  }
  core::PathSet paths{index.root()};
  for (const core::HostFile* file : files) paths.insert({file->path(), file->path().parent()});
  return paths;
}

}  // namespace

HostIndexes::HostIndexes(protocol::EventLoop& loop, DiskWatch& watch, const HostFiles& files, Listener listener)
    : watch_(&watch),
      files_(&files),
      listener_(std::move(listener)),
      backlog_(loop, std::bind_front(&HostIndexes::job_for, this)) {}

void HostIndexes::want(const Shaders& shaders) {
  for (const auto& [root, project] : projects_) {
    if (!shaders.contains(root)) watch_->unsubscribe(project.subscriber);
  }
  std::erase_if(projects_, [&shaders](const auto& project) { return !shaders.contains(project.first); });
  for (const auto& [root, paths] : shaders) {
    const auto [project, is_new] = projects_.try_emplace(root);
    if (is_new)
      project->second.subscriber = watch_->subscribe([this, watched = root] { backlog_.add(watched); });
    if (std::exchange(project->second.shaders, paths) != paths) backlog_.add(root);
  }
}

void HostIndexes::check_all() {
  for (const core::Path& root : projects_ | std::views::keys) backlog_.add(root);
}

const core::HostIndex* HostIndexes::index_at(const core::Path& root) const {
  const auto project = projects_.find(root);
  return project != projects_.end() ? project->second.known.index.get() : nullptr;
}

const core::Provisions* HostIndexes::provisions_for(const core::Path& root, const core::Path& shader) const {
  const auto project = projects_.find(root);
  if (project == projects_.end()) return nullptr;
  const auto& provisions = project->second.known.provisions;
  return provisions.contains(shader) ? provisions.at(shader).get() : nullptr;
}

std::shared_ptr<const core::HostIndex> HostIndexes::current_index(const core::Path& root, core::Overlays open,
                                                                  const std::stop_token& stop) {
  std::erase_if(open, [](const auto& text) { return !core::host_language_of(text.first); });
  const std::scoped_lock lock{mutex_};
  std::shared_ptr<const core::HostIndex>& index = newest_[root];
  if (!index || !index->is_current(open))
    index = std::make_shared<const core::HostIndex>(root, open, index.get(), stop);
  return index;
}

Backlog<core::Path>::Job HostIndexes::job_for(const core::Path& root) {
  const auto project = projects_.find(root);
  if (project == projects_.end()) return {};
  return [this, root, shaders = project->second.shaders, before = project->second.known,
          open = files_->overlays()](const std::stop_token& stop) -> protocol::EventLoop::Task {
    Known known{current_index(root, open, stop)};
    const bool is_same = known.index == before.index;
    known.reader = is_same ? before.reader : std::make_shared<core::ProvisionReader>(known.index);
    for (const core::Path& shader : shaders) {
      if (stop.stop_requested()) return {};
      known.provisions[shader] = is_same && before.provisions.contains(shader)
                                     ? before.provisions.at(shader)
                                     : known.reader->provisions_for(shader);
    }
    return [this, root, known = std::move(known)] { accept(root, known); };
  };
}

void HostIndexes::accept(const core::Path& root, const Known& known) {
  const auto found = projects_.find(root);
  if (found == projects_.end()) return;
  Project& project = found->second;
  Known before = std::exchange(project.known, known);
  if (known.index == before.index && known.provisions == before.provisions) return;
  watch_->set_inputs(project.subscriber, [index = known.index, shaders = project.shaders] {
    return worth_watching(*index, shaders);
  });
  for (const core::Path& shader : project.shaders) {
    if (known.index != before.index || !before.provisions.contains(shader)) listener_(shader);
  }
  backlog_.discard(std::move(before));
}

}  // namespace server
