#include "server/workers/dxc_process.hpp"

#include <chrono>
#include <filesystem>
#include <mutex>

#include "core/backends/dxc/dxc_compiler.hpp"
#include "server/platform/platform.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_prefix = "shadelens-dxc-";

/// A worker that is killed leaves its folder behind. No compile may take longer than a day.
void remove_abandoned_folders(const fs::path& parent) {
  std::error_code error;
  for (fs::directory_iterator entry{parent, error}; !error && entry != fs::directory_iterator{};
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with(folder_prefix) &&
        entry->last_write_time(ignored) < fs::file_time_type::clock::now() - std::chrono::days{1} && !ignored)
      fs::remove_all(entry->path(), ignored);
  }
}

core::Result<std::string> make_folder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) return core::fail("there is no temporary folder: {}", error.message());
  static std::once_flag once;
  std::call_once(once, remove_abandoned_folders, parent);
  return platform::make_private_folder(parent / folder_prefix);
}

}  // namespace

core::CompileResult run_dxc(const core::CompileRequest& request) {
  const core::Result<std::string> folder = make_folder();
  if (!folder)
    return {.messages = {{.kind = core::ProblemKind::compiler_failed,
                          .text = "DXC cannot run: " + folder.error().message}}};
  core::CompileResult result =
      compile_with_dxc(request, *folder, [&](const std::vector<std::string>& arguments) {
        return platform::run_to_end(request.dxc->executable, arguments, *folder, core::dxc_output_file,
                                    core::dxc_errors_file);
      });
  std::error_code ignored;
  fs::remove_all(*folder, ignored);
  return result;
}

}  // namespace server
