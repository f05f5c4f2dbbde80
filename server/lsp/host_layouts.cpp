#include "server/lsp/host_layouts.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/digest.hpp"
#include "core/host/stamps.hpp"
#include "server/workers/host_worker.hpp"

namespace server {
namespace {

void add_paths_of(const core::HostType& type, core::PathSet& paths) {
  if (!type.path.empty()) paths.insert(type.path);
  for (const core::HostType& child : type.children) add_paths_of(child, paths);
}

bool have_same_text(const core::Overlays::value_type& a, const core::Overlays::value_type& b) {
  return a.second == b.second || (a.first == b.first && a.second->text() == b.second->text());
}

}  // namespace

HostLayouts::HostLayouts(protocol::EventLoop& loop, DiskWatch& watch, const HostFiles& files, Timeout timeout,
                         Listener listener)
    : watch_(&watch),
      files_(&files),
      timeout_(timeout),
      listener_(std::move(listener)),
      backlog_(loop, std::bind_front(&HostLayouts::job_for, this)) {}

void HostLayouts::want(const Types& types) {
  // The reading of one that is no longer wanted is kept, since its shader is likely to be opened again.
  for (auto& [key, source] : sources_) {
    if (types.contains(key) || source.types.empty()) continue;
    source.types.clear();
    watch_->unsubscribe(source.subscriber);
  }
  for (const auto& [key, names] : types) {
    Source& source = sources_[key];
    if (source.types == names) continue;
    if (source.types.empty()) {
      source.subscriber = watch_->subscribe([this, watched = key] { backlog_.add(watched); });
      if (source.reading) watch_inputs(source);
    }
    source.types = names;
    backlog_.add(key);
  }
}

std::set<core::HostSource> HostLayouts::on_texts(const core::PathSet& paths) {
  std::set<core::HostSource> affected;
  for (const auto& [key, source] : sources_) {
    if (source.types.empty() || !source.reading) continue;
    const core::PathSet& inputs = source.reading->inputs;
    if (std::ranges::none_of(paths, [&inputs](const core::Path& path) { return inputs.contains(path); }))
      continue;
    backlog_.add(key);
    affected.insert(key);
  }
  return affected;
}

core::HostResults HostLayouts::results_for(std::span<const core::HostRequest> requests,
                                           core::Overlays& texts) const {
  const auto contradicts = [&texts](const core::Overlays::value_type& text) {
    const auto other = texts.find(text.first);
    return other != texts.end() && !have_same_text(text, *other);
  };
  const auto was_closed = [this](const core::Path& path) { return !files_->overlay_at(path); };
  core::HostResults results;
  for (const core::HostRequest& request : requests) {
    const auto source = sources_.find(request.source);
    if (source == sources_.end() || !source->second.reading) continue;
    const std::shared_ptr<const Reading>& reading = source->second.reading;
    if (std::ranges::any_of(reading->texts, contradicts) ||
        std::ranges::any_of(reading->unsaved | std::views::keys, was_closed))
      continue;
    texts.insert_range(reading->texts);
    results[request.source] = {reading, &reading->result};
  }
  return results;
}

core::FileRef HostLayouts::text_read(const core::HostSource& source, const core::Path& path) const {
  const auto found = sources_.find(source);
  if (found == sources_.end() || !found->second.reading) return nullptr;
  const core::Overlays& texts = found->second.reading->texts;
  return texts.contains(path) ? texts.at(path) : nullptr;
}

Backlog<core::HostSource>::Job HostLayouts::job_for(const core::HostSource& source) {
  const Source& wanted = sources_.at(source);
  if (wanted.types.empty()) return {};
  return [this, request = core::HostRequest{source, {std::from_range, wanted.types}}, known = wanted.reading,
          open = files_->overlays()](const std::stop_token& stop) -> protocol::EventLoop::Task {
    const core::Overlays unsaved = unsaved_among(open);
    if (known && is_current(*known, request, unsaved)) return {};
    return [this, key = request.source,
            reading = std::make_shared<const Reading>(read(request, open, unsaved, stop))] {
      accept(key, reading);
    };
  };
}

void HostLayouts::accept(const core::HostSource& source, const std::shared_ptr<const Reading>& reading) {
  Source& known = sources_.at(source);
  const std::shared_ptr<const Reading> before = std::exchange(known.reading, reading);
  if (known.types.empty()) return;
  // A file that it has only now come to rest on may have been edited during the parse.
  if (!before || before->inputs != reading->inputs) backlog_.add(source);
  watch_inputs(known);
  listener_(source);
}

void HostLayouts::watch_inputs(const Source& source) {
  watch_->set_inputs(source.subscriber, [reading = source.reading] { return reading->inputs; });
}

core::Overlays HostLayouts::unsaved_among(core::Overlays open) {
  std::erase_if(open, [this](const auto& text) {
    const core::FileRef saved = saved_.load_if_present(text.first);
    return saved && saved->text() == text.second->text();
  });
  return open;
}

bool HostLayouts::is_current(const Reading& reading, const core::HostRequest& request, core::Overlays unsaved) {
  std::erase_if(unsaved, [&reading](const auto& text) { return !reading.inputs.contains(text.first); });
  return std::ranges::includes(reading.types, request.types) &&
         std::ranges::equal(reading.unsaved, unsaved, have_same_text) &&
         core::is_current({.stamps = reading.stamps});
}

HostLayouts::Reading HostLayouts::read(core::HostRequest request, const core::Overlays& open,
                                       const core::Overlays& unsaved, const std::stop_token& stop) {
  for (const auto& [path, file] : unsaved) request.unsaved.push_back({path, file->text()});
  // Stamped first, so that a save during the parse is not missed.
  std::vector<core::FileStamp> stamps{core::stamp_of(request.source.path)};
  Reading reading{request.types, read_host_in_worker(request, timeout_, stop)};
  stamps.append_range(reading.result.stamps);

  core::PathSet shown;
  for (const core::HostAnswer& answer : reading.result.answers) {
    if (answer.type) add_paths_of(*answer.type, shown);
  }
  reading.inputs = shown;
  for (const core::FileStamp& stamp : stamps) {
    reading.inputs.insert(stamp.path);
    if (unsaved.contains(stamp.path)) continue;
    reading.stamps.push_back(stamp);
    // A header is stamped after the parse, and may have been saved during it.
    const bool can_tell = !stamp.digest.empty() && stamp.path.within(request.source.root);
    const core::FileRef now = can_tell ? saved_.load_if_present(stamp.path) : nullptr;
    if (now && core::digest_of(now->text()) != stamp.digest) reading.stamps.back().state.clear();
  }
  for (const core::Path& path : reading.inputs) {
    if (unsaved.contains(path)) reading.unsaved.emplace(path, unsaved.at(path));
    if (open.contains(path)) {
      reading.texts.emplace(path, open.at(path));
    } else if (shown.contains(path) || path.within(request.source.root)) {
      if (const core::FileRef file = saved_.load_if_present(path)) reading.texts.emplace(path, file);
    }
  }
  return reading;
}

}  // namespace server
