#include "server/lsp/boundary_watch.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/host/stamps.hpp"
#include "core/workspace/inputs.hpp"
#include "server/workers/host_worker.hpp"
#include "server/workers/wire.hpp"

namespace server {
namespace {

/// C++ is read from the disk, so while a shared header has unsaved edits, its two sides are of two texts.
bool has_unsaved_edits(const core::Path& path, const core::FileStore& files) {
  const auto overlay = files.overlays().find(path);
  if (overlay == files.overlays().end()) return false;
  const core::FileRef saved = core::FileStore{}.load_if_present(path);
  return !saved || saved->text() != overlay->second->text();
}

struct LaneCompiler final : core::Compiler {
  LaneCompiler(CompileLane& shared, std::stop_token token) : lane(&shared), stop(std::move(token)) {}

  core::CompileResult compile(const core::CompileRequest& request) override {
    return lane->compile(request, stop);
  }

  CompileLane* lane;
  std::stop_token stop;
};

}  // namespace

void BoundaryWatch::apply(const core::Path& path, std::span<core::ShaderFacts> facts) const {
  core::HostResults current;
  for (const core::HostRequest& request : host_requests(facts)) {
    const auto result = hosts_.find(request.source);
    if (result != hosts_.end() && !has_unsaved_edits(request.source.path, *files_)) current.insert(*result);
  }
  core::PairHistory history;
  check_host_pairs(facts, current, *files_, history);
  const auto followed = followed_.find(path);
  const Neighbours* known = followed != followed_.end() ? followed->second.neighbours.get() : nullptr;
  const auto neighbour_at = [known](const core::Path& other) {
    const auto found = known->by_path.find(other);
    return found == known->by_path.end() ? core::Neighbour{} : core::Neighbour{found->second};
  };
  for (core::ShaderFacts& shader : facts) {
    if (!may_have_neighbours(shader)) {
      core::Siblings unused;
      link_stages(shader, pipelines_of(shader, unused), [](const core::Path&) { return core::Neighbour{}; });
    } else if (known != nullptr) {
      link_stages(shader, known->pipelines, neighbour_at);
    }
  }
}

void BoundaryWatch::follow(const core::Path& path, std::span<const core::ShaderFacts> facts,
                           const core::UserSettings& user) {
  for (const auto& [other, each] : followed_) {
    const auto reads_it = [&path](const core::Unit& unit) {
      return std::ranges::any_of(unit.declarations->sources.files,
                                 [&path](const auto& lexed) { return lexed->file->path() == path; });
    };
    if (each.neighbours && std::ranges::any_of(each.neighbours->units, reads_it))
      refresh_neighbours(other, false);
  }
  std::vector<core::HostRequest> requests = host_requests(facts);
  const bool has_stages = !facts.empty() && may_have_neighbours(facts.front());
  if (requests.empty() && !has_stages) return forget(path);
  Followed& followed = followed_[path];
  if (std::exchange(followed.requests, requests) != requests) {
    for (const core::HostRequest& request : requests) refresh_host(request.source);
  }
  if (!has_stages) return followed.outline.reset();
  const core::ShaderFacts& shader = facts.front();
  const auto& old = followed.outline;
  const auto are_alike = [](const core::Assumption& a, const core::Assumption& b) {
    return a.subject == b.subject && a.value == b.value;
  };
  std::vector<core::Assumption> assumptions = shader.assumptions;
  std::erase_if(assumptions,
                [](const core::Assumption& each) { return each.subject == core::assumed::pipeline; });
  if (old && old->entry_points == shader.entry_points && old->pipelines == shader.pipelines &&
      std::ranges::equal(old->assumptions, assumptions, are_alike))
    return;
  followed.outline = {.file = shader.file,
                      .language = shader.language,
                      .assumptions = std::move(assumptions),
                      .entry_points = shader.entry_points,
                      .pipelines = shader.pipelines};
  followed.user = user;
  followed.user.variant = shader.variant;
  refresh_neighbours(path, true);
}

void BoundaryWatch::forget(const core::Path& path) {
  if (followed_.erase(path) == 0 || !stage_lane_) return;
  stage_lane_->submit(path.text(), [this, path](core::Compiler&) {
    const std::scoped_lock lock{stage_mutex_};
    read_neighbours_.erase(path);
  });
}

void BoundaryWatch::check(const core::Path& path) {
  const auto found = followed_.find(path);
  if (found == followed_.end()) return;
  refresh_neighbours(path, false);
  for (const core::HostRequest& request : found->second.requests) refresh_host(request.source);
}

void BoundaryWatch::check_stages() {
  for (const auto& [path, followed] : followed_) {
    if (followed.neighbours && !followed.neighbours->units.empty()) refresh_neighbours(path, false);
  }
}

std::function<core::PathSet()> BoundaryWatch::inputs(const core::Path& path) const {
  core::PathSet named;
  std::vector<std::shared_ptr<const core::HostResult>> hosts;
  std::shared_ptr<const Neighbours> neighbours;
  if (const auto found = followed_.find(path); found != followed_.end()) {
    neighbours = found->second.neighbours;
    if (found->second.outline) named.insert(path.parent());  // where a sibling may appear
    for (const core::HostRequest& request : found->second.requests) {
      named.insert(request.source.path);
      if (hosts_.contains(request.source)) hosts.push_back(hosts_.at(request.source));
    }
  }
  return [named = std::move(named), hosts = std::move(hosts), neighbours = std::move(neighbours)] {
    core::PathSet all = named;
    for (const auto& host : hosts)
      all.insert_range(host->stamps | std::views::transform(&core::FileStamp::path));
    if (!neighbours) return all;
    all.merge(core::inputs_of(neighbours->units));
    all.insert_range(neighbours->by_path | std::views::keys);
    return all;
  };
}

void BoundaryWatch::refresh_host(const core::HostSource& source) {
  std::set<std::string> types;
  for (const Followed& followed : followed_ | std::views::values) {
    const auto request = std::ranges::find(followed.requests, source, &core::HostRequest::source);
    if (request != followed.requests.end()) types.insert_range(request->types);
  }
  const auto announce = [this, source](const std::shared_ptr<const core::HostResult>& result) {
    hosts_[source] = result;
    std::vector<core::Path> readers;
    for (const auto& [path, followed] : followed_) {
      if (std::ranges::contains(followed.requests, source, &core::HostRequest::source)) readers.push_back(path);
    }
    std::ranges::for_each(readers, listener_);
  };
  if (!host_lane_) host_lane_.emplace(timeout_);
  host_lane_->submit(
      encode(core::HostRequest{source}),
      [this, announce, request = core::HostRequest{source, {std::from_range, types}}](core::Compiler&) {
        const std::scoped_lock lock{host_mutex_};
        ReadHost& known = read_hosts_[request.source];
        if (known.result && std::ranges::includes(known.types, request.types) &&
            core::is_current({.stamps = known.stamps}))
          return;
        // Stamped first, so that a save during the parse is not missed.
        const core::FileStamp before = core::stamp_of(request.source.path);
        known = {request.types,
                 std::make_shared<core::HostResult>(read_host_in_worker(request, timeout_, stop_.get_token()))};
        known.stamps = known.result->stamps;
        known.stamps.push_back(before);
        loop_->post([announce, result = known.result] { announce(result); });
      });
}

std::shared_ptr<const BoundaryWatch::Neighbours> BoundaryWatch::read_neighbours(
    std::vector<core::Pipeline> pipelines, const core::Path& path, const core::UserSettings& user) {
  auto read = std::make_shared<Neighbours>(std::move(pipelines));
  for (const core::PipelinePart& part :
       read->pipelines | std::views::transform(&core::Pipeline::parts) | std::views::join) {
    if (part.path == path || read->by_path.contains(part.path)) continue;
    std::vector<core::ShaderFacts>& shaders = read->by_path[part.path];
    const std::vector<core::Unit> units = workspace_.read(part.path, user).value_or(std::vector<core::Unit>{});
    read->units.append_range(units);
    if (units.empty() ||
        (units.front().variant != user.variant && units.front().configuration->variants->size() > 1))
      continue;
    LaneCompiler compiler{lanes_(units.front().language()), stop_.get_token()};
    const std::vector<core::CompileResult> results = compile_all(units, compiler, core::CompileGoal::generate);
    for (const auto& [unit, result] : std::views::zip(units, results))
      shaders.push_back(analyze(unit, &result));
  }
  return read;
}

void BoundaryWatch::refresh_neighbours(const core::Path& path, bool must_read) {
  const Followed& followed = followed_.at(path);
  if (!followed.outline) return;
  if (!stage_lane_) stage_lane_.emplace(timeout_);
  // Under a key of its own, so that no mere check replaces it.
  stage_lane_->submit(
      (must_read ? "" : "check ") + path.text(),
      [this, path, must_read, outline = *followed.outline, user = followed.user,
       overlays = files_->overlays()](core::Compiler&) {
        const std::scoped_lock lock{stage_mutex_};
        workspace_.files().set_overlays(overlays);
        std::vector<core::Pipeline> pipelines = pipelines_of(outline, siblings_);
        std::shared_ptr<const Neighbours>& known = read_neighbours_[path];
        const auto is_outdated = [this](const core::Unit& unit) { return workspace_.is_outdated(unit); };
        if (known && !must_read && known->pipelines == pipelines &&
            std::ranges::none_of(known->units, is_outdated))
          return;
        known = read_neighbours(std::move(pipelines), path, user);
        loop_->post([this, path, read = known] {
          const auto found = followed_.find(path);
          if (found == followed_.end()) return;
          const std::shared_ptr<const Neighbours> before = std::exchange(found->second.neighbours, read);
          if (!read->pipelines.empty() || (before && !before->pipelines.empty())) listener_(path);
        });
      });
}

}  // namespace server
