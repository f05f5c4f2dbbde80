#include "server/cli/boundaries.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <atomic>
#include <map>
#include <ranges>
#include <set>
#include <thread>

#include "core/host/check.hpp"
#include "core/host/idle_settings.hpp"
#include "core/host/stamps.hpp"
#include "core/project/settings_reader.hpp"
#include "core/source/paths.hpp"
#include "core/workspace/pipelines.hpp"
#include "server/cli/atomic_write.hpp"
#include "server/cli/compile_cache.hpp"
#include "server/cli/file_selection.hpp"
#include "server/workers/host_worker.hpp"
#include "server/workers/wire.hpp"

namespace server {
namespace {

using ByPath = std::map<std::string, std::span<const core::ShaderFacts>>;

void index_by_path(ByPath& out, std::span<const core::ShaderFacts> shaders) {
  const auto have_one_file = [](const core::ShaderFacts& a, const core::ShaderFacts& b) {
    return a.file->path() == b.file->path();
  };
  for (const auto same : shaders | std::views::chunk_by(have_one_file)) out[same.front().file->path()] = same;
}

/// An entry starts with its whole key, and holds for as long as the files that it rests on are unchanged.
core::HostResult read_host(const core::HostRequest& request, const std::optional<CacheFolder>& cache,
                           Timeout timeout) {
  if (!cache) return read_host_in_worker(request, timeout);
  const std::string key = cache->build + encode(request);
  const std::string entry =
      core::child_of(cache->path, fmt::format("host-{:x}.shadelens-cache", std::hash<std::string>{}(key)));
  if (const std::string kept = core::read_bytes(entry).value_or(""); kept.starts_with(key)) {
    core::Result<core::HostResult> result = decode_host_result(kept.substr(key.size()));
    if (result && is_current(*result)) return std::move(*result);
  }
  core::HostResult result = read_host_in_worker(request, timeout);
  // A header that would settle an unknown type could appear anywhere.
  const auto is_settled = [](const core::HostAnswer& answer) { return answer.type || answer.is_absent; };
  if (result.failure.empty() && std::ranges::all_of(result.answers, is_settled))
    std::ignore = write_atomically(entry, key + encode(result));
  return result;
}

/// Null for a shader that has no file of settings.
core::FileRef settings_file_of(const core::ShaderFacts& shader, const Arguments& arguments) {
  const std::string& given = arguments.user.settings_file;
  const auto found = std::ranges::find_if(shader.files, [&given](const core::FileRef& file) {
    return given.empty() ? core::file_name_of(file->path()) == core::settings_file_name : file->path() == given;
  });
  return found == shader.files.end() ? nullptr : *found;
}

/// An entry that pairs nothing in this run may be for a shader, a variant or a target that the run leaves out.
std::vector<core::Problem> idle_in_whole_project(const core::SourceFile& settings,
                                                 const std::vector<const core::ShaderFacts*>& shaders,
                                                 const ByPath& checked, Arguments arguments) {
  const std::vector<core::IdleSetting> idle = idle_host_settings(settings, shaders);
  if (idle.empty()) return {};
  core::Workspace workspace;
  const core::Configuration project = workspace.configuration_of(shaders.front()->file->path(), arguments.user);
  if (!arguments.user.settings.targets.empty() && !project.settings.targets.empty()) return {};
  arguments.paths = {arguments.user.settings_file.empty() ? core::parent_of(settings.path()) : project.root};
  std::vector<std::string> left_out = select_files(arguments, workspace).files;
  std::erase_if(left_out, [&checked](const std::string& path) { return checked.contains(path); });
  std::vector<core::Problem> problems;
  for (const core::IdleSetting& each : idle) {
    if (std::ranges::none_of(left_out, [&each](const std::string& path) { return each.is_for(path); }))
      problems.push_back(each.problem);
  }
  return problems;
}

void report_idle_settings(std::vector<core::ShaderFacts>& shaders, const Arguments& arguments) {
  if (arguments.shard.count > 1 || !arguments.user.variant.empty()) return;
  ByPath checked;
  index_by_path(checked, shaders);
  std::map<std::string, std::vector<core::ShaderFacts*>> by_settings;
  for (core::ShaderFacts& shader : shaders) {
    if (const core::FileRef settings = settings_file_of(shader, arguments))
      by_settings[settings->path()].push_back(&shader);
  }
  for (const std::vector<core::ShaderFacts*>& group : by_settings | std::views::values) {
    core::ShaderFacts& first = *group.front();
    first.problems.append_range(idle_in_whole_project(*settings_file_of(first, arguments),
                                                      {std::from_range, group}, checked, arguments));
  }
}

}  // namespace

void link_pipelines(std::vector<core::ShaderFacts>& shaders, const std::vector<std::string>& selected,
                    const Arguments& arguments, const CheckFiles& check_files) {
  ByPath by_path;
  index_by_path(by_path, shaders);
  core::Siblings siblings;
  std::vector<std::vector<core::Pipeline>> pipelines;
  std::set<std::string> lacking;
  for (const core::ShaderFacts& shader : shaders) {
    for (const core::Pipeline& pipeline : pipelines.emplace_back(pipelines_of(shader, siblings))) {
      for (const core::PipelinePart& part : pipeline.parts) {
        // A shard may have only some of a file's variants.
        const bool is_here = by_path.contains(part.path) &&
                             (arguments.shard.count == 1 || by_path[part.path].front().variant.empty());
        if (!is_here && part.path != shader.file->path()) lacking.insert(part.path);
      }
    }
  }
  const std::vector<core::ShaderFacts> others =
      lacking.empty() ? std::vector<core::ShaderFacts>{} : check_files({std::from_range, lacking});
  index_by_path(by_path, others);
  const std::set<std::string_view> reporting{std::from_range, selected};
  const std::function neighbour_at = [&](const std::string& path) {
    return core::Neighbour{by_path[path], reporting.contains(path)};
  };
  for (auto&& [shader, own] : std::views::zip(shaders, pipelines)) link_stages(shader, own, neighbour_at);
}

void check_against_hosts(std::vector<core::ShaderFacts>& shaders, const Arguments& arguments) {
  const std::vector<core::HostRequest> requests = host_requests(shaders);
  const std::optional<CacheFolder> cache =
      arguments.uses_cache && !requests.empty() ? CacheFolder::open(arguments.cache_folder) : std::nullopt;
  core::HostResults results;
  for (const core::HostRequest& request : requests) results[request.source] = nullptr;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < requests.size(); index = next++)
      results.at(requests[index].source) =
          std::make_shared<core::HostResult>(read_host(requests[index], cache, arguments.compile_timeout));
  };
  const std::size_t threads = thread_count(arguments);
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min(threads, requests.size())) helpers.emplace_back(work);
  work();
  helpers.clear();
  core::FileStore files;
  check_host_pairs(shaders, results, files);
  report_idle_settings(shaders, arguments);
}

}  // namespace server
