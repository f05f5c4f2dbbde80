#include "server/cli/compile_cache.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/backends/in_process.hpp"
#include "core/base/digest.hpp"
#include "core/model/language_table.hpp"
#include "server/cli/atomic_write.hpp"
#include "server/platform/platform.hpp"
#include "server/workers/wire.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry_extension = ".shadelens-cache";
constexpr std::chrono::days lifetime{30};

std::string bytes_of(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream{path, std::ios::binary}.rdbuf();
  return std::move(bytes).str();
}

std::string default_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (cache != nullptr && *cache == '/') return fmt::format("{}/shadelens/lint", cache);
  return home != nullptr && *home == '/' ? fmt::format("{}/.cache/shadelens/lint", home) : "";
}

bool is_older(const core::Path& path, std::chrono::days age) {
  std::error_code error;
  return fs::last_write_time(path.native(), error) < fs::file_time_type::clock::now() - age;
}

void prune_daily(const core::Path& folder) {
  const core::Path stamp = folder / "shadelens-pruned";
  if (!is_older(stamp, std::chrono::days{1}) || !write_atomically(stamp.text(), "")) return;
  for (const core::disk::Entry& entry : core::disk::list(folder).entries) {
    if (entry.is_file && entry.path.name().ends_with(entry_extension) && is_older(entry.path, lifetime))
      core::disk::remove(entry.path);
  }
}

/// Not when it was bad luck, nor when it rests on a file that the key does not cover.
bool can_be_reused(const core::CompileResult& result, const core::CompileRequest& request) {
  return !result.has(core::ProblemKind::compiler_failed) && !result.has(core::ProblemKind::missing_include) &&
         std::ranges::all_of(result.files_read, [&](const core::Path& path) {
           return std::ranges::contains(request.sources, path);
         });
}

}  // namespace

std::optional<CacheFolder> CacheFolder::open(const std::string& chosen) {
  const core::Path path = chosen.empty() ? default_folder() : chosen;
  std::error_code error;
  fs::create_directories(path.native(), error);
  if (error) return std::nullopt;
  prune_daily(path);
  return CacheFolder{path, core::digest_of(bytes_of(platform::this_executable)) + core::compiler_versions()};
}

core::Path CacheFolder::entry_for(std::string_view digest) const {
  return path / fmt::format("{}{}", digest, entry_extension);
}

std::optional<core::Path> CachingCompiler::entry_for(const core::CompileRequest& request) const {
  // The key is made from text, and a module is quicker to read than to hash. A DXC may be a script, and loads
  // libraries, so nothing on disk tells one from another.
  if (!folder_ || !info_of(request.language).toolchain.has_reader || request.dxc) return std::nullopt;
  std::string key = folder_->build + encode(request);
  for (const core::Path& path : request.sources) {
    const core::FileRef file = files_->load_if_present(path);
    // Its answer rests on a file that need not be among the sources.
    if (!file || file->text().contains("__has_include")) return std::nullopt;
    key += core::digest_of(file->text());
  }
  return folder_->entry_for(core::digest_of(key));
}

core::CompileResult CachingCompiler::compile(const core::CompileRequest& request) {
  const std::optional<core::Path> entry = entry_for(request);
  if (!entry) return compiler_->compile(request);
  if (core::Result<core::CompileResult> kept = decode_result(bytes_of(entry->native()))) {
    std::error_code ignored;
    fs::last_write_time(entry->native(), fs::file_time_type::clock::now(), ignored);
    return std::move(*kept);
  }
  core::CompileResult result = compiler_->compile(request);
  // A file may have been saved while the compiler worked.
  if (can_be_reused(result, request) && entry_for(request) == entry)
    std::ignore = write_atomically(entry->text(), encode(result));
  return result;
}

}  // namespace server
