#include "server/cli/host_checker.hpp"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <thread>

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
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < requests.size(); index = next++) {
      const core::HostRequest& request = requests[index];
      results_.at(request.source) = std::make_shared<core::HostResult>(
          cache_ ? read_host_through(*cache_, request, timeout) : read_host_in_worker(request, timeout));
    }
  };
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min(thread_count(*arguments_), requests.size())) helpers.emplace_back(work);
  work();
  helpers.clear();
  check_host_pairs(shaders, results_, files_, history_);
}

}  // namespace server
