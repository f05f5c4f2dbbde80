#include "server/cli/host_cache.hpp"

#include <fmt/format.h>
#include <map>
#include <mutex>

#include "core/base/digest.hpp"
#include "core/base/text.hpp"
#include "core/host/cpp_command.hpp"
#include "core/host/stamps.hpp"
#include "server/platform/libclang.hpp"
#include "server/workers/host_worker.hpp"
#include "server/workers/wire.hpp"

namespace server {
namespace {

bool is_for_libclang(const core::HostRequest& request) {
  return core::host_language_of(request.source.path).value_or(core::HostLanguage::cpp) ==
         core::HostLanguage::cpp;
}

/// What the requests of one run have in common.
class HostRun {
 public:
  /// All that is known before the parse. The files that it reads are checked when an entry is used.
  std::string key_for(const CacheFolder& cache, const core::HostRequest& request) {
    std::vector<std::string> parts{cache.build, encode(request)};
    if (is_for_libclang(request)) {
      const std::scoped_lock lock{mutex_};
      const core::CppCommand command = commands_.command_for(request.source);
      parts.append_range(std::array{command.origin, command.failure});
      parts.append_range(command.flags);
      if (environment_.empty()) environment_ = platform::libclang_environment();
      parts.append_range(environment_);
      if (!request.source.libclang.empty())
        parts.push_back(core::Path::canonical(request.source.libclang).text());
    }
    return core::digest_of(core::join(parts, std::string_view{"\0", 1}));
  }

  bool is_surely_current(const core::HostResult& result) {
    if (!core::is_current(result)) return false;
    const std::scoped_lock lock{mutex_};
    return disk_.confirms(result);
  }

  /// Starts no worker only to learn again that libclang is missing.
  core::HostResult read(const core::HostRequest& request, Timeout timeout) {
    if (is_for_libclang(request) && core::disk::is_file(request.source.path)) {
      const std::scoped_lock lock{mutex_};
      if (const auto known = without_libclang_.find(request.source.libclang); known != without_libclang_.end())
        return known->second;
    }
    core::HostResult result = read_host_in_worker(request, timeout);
    const std::scoped_lock lock{mutex_};
    if (result.lacks_libclang) without_libclang_.emplace(request.source.libclang, result);
    return result;
  }

 private:
  std::mutex mutex_;
  core::CppCommands commands_;
  core::DiskSurvey disk_;
  std::vector<std::string> environment_;
  std::map<std::string, core::HostResult> without_libclang_;
};

}  // namespace

core::HostResult read_host_through(const std::optional<CacheFolder>& cache, const core::HostRequest& request,
                                   Timeout timeout) {
  static HostRun run;
  if (!cache) return run.read(request, timeout);
  const std::string key = run.key_for(*cache, request);
  core::Result<core::HostResult> kept = decode_host_result(cache->read(key).value_or(""));
  if (kept && run.is_surely_current(*kept)) return std::move(*kept);
  core::HostResult result = run.read(request, timeout);
  if (result.failure.empty() && run.key_for(*cache, request) == key) cache->write(key, encode(result));
  return result;
}

core::ProvisionCache provision_cache_in(const CacheFolder& cache) {
  const auto key_for = [build = cache.build](const core::Path& file) {
    return core::digest_of(fmt::format("{} provisions {}", build, file));
  };
  return {.read = [cache, key_for](const core::Path& file) { return cache.read(key_for(file)); },
          .write = [cache, key_for](const core::Path& file,
                                    std::string_view bytes) { cache.write(key_for(file), bytes); }};
}

}  // namespace server
