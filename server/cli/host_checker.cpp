#include "server/cli/host_checker.hpp"

#include <algorithm>
#include <ranges>

#include "server/cli/host_cache.hpp"
#include "server/workers/host_worker.hpp"

namespace server {

void HostChecker::expect(std::span<const core::ShaderFacts> shaders) {
  for (const core::HostRequest& request : host_requests(shaders)) {
    for (const std::string& type : request.types) {
      if (types_[request.source].insert(type).second) results_.erase(request.source);
    }
  }
}

void HostChecker::check(std::span<core::ShaderFacts> shaders) {
  expect(shaders);
  std::vector<core::HostRequest> requests;
  for (const core::HostRequest& request : host_requests(shaders)) {
    if (results_.try_emplace(request.source).second)
      requests.push_back({request.source, {std::from_range, types_[request.source]}});
  }
  const Timeout timeout = arguments_->compile_timeout;
  const std::optional<CacheFolder>& cache = pool_->cache();
  pool_->for_each(requests.size(), [&](std::size_t index) {
    const core::HostRequest& request = requests[index];
    results_.at(request.source) = std::make_shared<core::HostResult>(
        cache ? read_host_through(*cache, request, timeout) : read_host_in_worker(request, timeout));
  });
  check_host_pairs(shaders, results_, files_, history_);
}

}  // namespace server
