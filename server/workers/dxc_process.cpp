#include "server/workers/dxc_process.hpp"

#include <chrono>
#include <mutex>

#include "core/backends/dxc/dxc_compiler.hpp"
#include "core/source/disk.hpp"
#include "server/platform/folders.hpp"
#include "server/platform/process.hpp"

namespace server {
namespace {

constexpr std::string_view folder_prefix = "shadelens-dxc-";

/// A worker that is killed leaves its folder behind. No compile may take longer than a day.
void remove_abandoned_folders(const core::Path& parent) {
  for (const core::disk::Entry& entry : core::disk::list(parent).entries) {
    if (entry.path.name().starts_with(folder_prefix) && core::disk::age_of(entry.path) > std::chrono::days{1})
      core::disk::remove(entry.path);
  }
}

core::Result<core::Path> make_folder() {
  return platform::temporary_folder().and_then([](const core::Path& parent) {
    static std::once_flag once;
    std::call_once(once, remove_abandoned_folders, parent);
    return platform::make_private_folder(parent, folder_prefix);
  });
}

}  // namespace

core::CompileResult run_dxc(const core::CompileRequest& request) {
  const core::Result<core::Path> folder = make_folder();
  if (!folder)
    return {.messages = {{.kind = core::ProblemKind::compiler_failed,
                          .text = "DXC cannot run: " + folder.error().message}}};
  core::CompileResult result =
      compile_with_dxc(request, *folder, [&](const std::vector<std::string>& arguments) {
        return platform::run_to_end(request.dxc->executable, arguments, *folder, core::dxc_output_file,
                                    core::dxc_errors_file);
      });
  core::disk::remove(*folder);
  return result;
}

}  // namespace server
