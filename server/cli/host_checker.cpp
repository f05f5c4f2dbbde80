#include "server/cli/host_checker.hpp"

#include <algorithm>
#include <ranges>

#include "core/host/search/twin_finder.hpp"
#include "server/cli/host_cache.hpp"

namespace server {

HostChecker::Program::Program(const core::Path& root, const std::optional<CacheFolder>& cache)
    : index(std::make_shared<const core::HostIndex>(root, core::Overlays{})),
      provisions(index, cache.transform(provision_cache_in)) {}

HostChecker::Program* HostChecker::program_of(const core::ShaderFacts& shader) {
  if (!shader.host_search.is_on || shader.resources.empty()) return nullptr;
  const core::Path& root = shader.host_search.source.root;
  return &programs_.try_emplace(root, root, pool_->cache()).first->second;
}

void HostChecker::prove_use(std::span<const Job> jobs, std::span<JobResult> results) {
  const auto needs_proof = [this](const core::ShaderFacts& shader) {
    Program* program = program_of(shader);
    return bindings_need_proof(
        shader, program != nullptr ? program->provisions.provisions_for(shader.file->path()).get() : nullptr);
  };
  for (const auto& [job, result] : std::views::zip(jobs, results)) {
    if (result && std::ranges::any_of(*result, needs_proof)) result = pool_->check_fully({&job, 1}).front();
  }
}

void HostChecker::expect(std::span<core::ShaderFacts> shaders) {
  for (core::ShaderFacts& shader : shaders) {
    if (const Program* program = program_of(shader)) find_twins(shader, *program->index);
  }
  for (const core::HostRequest& request : host_requests(shaders)) {
    for (const std::string& type : request.types) {
      if (types_[request.source].insert(type).second) results_.erase(request.source);
    }
  }
}

void HostChecker::check(std::span<core::ShaderFacts> shaders) {
  std::vector<core::HostRequest> requests;
  for (const core::HostRequest& request : host_requests(shaders)) {
    if (results_.try_emplace(request.source).second)
      requests.push_back({request.source, {std::from_range, types_[request.source]}});
  }
  const Timeout timeout = arguments_->compile_timeout;
  const std::optional<CacheFolder>& cache = pool_->cache();
  pool_->for_each(requests.size(), [&](std::size_t index) {
    const core::HostRequest& request = requests[index];
    results_.at(request.source) =
        std::make_shared<core::HostResult>(read_host_through(cache, request, timeout));
  });
  check_host_pairs(shaders, results_, files_, history_);
  for (core::ShaderFacts& shader : shaders) {
    Program* program = program_of(shader);
    check_host_bindings(
        shader, program != nullptr ? program->provisions.provisions_for(shader.file->path()).get() : nullptr);
  }
}

}  // namespace server
