#include "server/cli/host_cache.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/digest.hpp"
#include "core/base/text.hpp"
#include "core/host/cpp_command.hpp"
#include "core/host/stamps.hpp"
#include "server/platform/libclang.hpp"
#include "server/workers/host_worker.hpp"
#include "server/workers/wire.hpp"

namespace server {
namespace {

/// All that is known before the parse. The files that it reads are checked when an entry is used.
std::string host_key(const CacheFolder& cache, const core::HostRequest& request) {
  const core::CppCommand command = core::command_for(request.source);
  std::vector<std::string> parts{cache.build, encode(request), command.origin, command.failure};
  parts.append_range(command.flags);
  parts.append_range(platform::libclang_environment());
  if (!request.source.libclang.empty()) parts.push_back(core::Path::canonical(request.source.libclang).text());
  return core::digest_of(core::join(parts, std::string_view{"\0", 1}));
}

}  // namespace

core::HostResult read_host_through(const CacheFolder& cache, const core::HostRequest& request,
                                   Timeout timeout) {
  const std::string key = host_key(cache, request);

  core::Result<core::HostResult> kept = decode_host_result(cache.read(key).value_or(""));
  if (kept && is_surely_current(*kept)) return std::move(*kept);
  core::HostResult result = read_host_in_worker(request, timeout);
  // A header that would settle an unknown type could appear anywhere.
  const auto is_settled = [](const core::HostAnswer& answer) { return answer.type || answer.is_absent; };
  if (result.failure.empty() && std::ranges::all_of(result.answers, is_settled) &&
      host_key(cache, request) == key)
    cache.write(key, encode(result));
  return result;
}

}  // namespace server
