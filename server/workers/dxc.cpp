#include "server/workers/dxc.hpp"

#include <chrono>
#include <mutex>

#include "core/backends/dxc/dxc_compiler.hpp"
#include "core/backends/dxc/dxc_flags.hpp"
#include "core/source/disk.hpp"
#include "server/platform/bundled_dxc.hpp"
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

core::Result<core::DxcRun> run_program_in(const core::Path& folder, const core::Path& dxc,
                                          const core::DxcFlags& arguments) {
  constexpr const char* output = "output.txt";
  constexpr const char* errors = "errors.txt";
  core::disk::remove(folder / core::dxc_module_file);
  return platform::run_to_end(dxc, arguments, folder, output, errors).transform([&](int status) {
    const auto read = [&folder](const char* name) {
      return core::disk::contents_of(folder / name).value_or("");
    };
    return core::DxcRun{status, read(errors),
                        read(std::ranges::contains(arguments, "-spirv") ? core::dxc_module_file : output)};
  });
}

core::Result<core::CompileResult> compile_with_program(const core::CompileRequest& request,
                                                       const core::DxcSources& sources) {
  return make_folder().and_then([&](const core::Path& folder) {
    auto result = core::write_dxc_sources(sources, folder).transform([&] {
      return compile_with_dxc(request, sources,
                              std::bind_front(run_program_in, folder, request.dxc->executable));
    });
    core::disk::remove(folder);
    return result;
  });
}

core::CompileResult compile_with_library(const core::CompileRequest& request, const core::DxcSources& sources) {
  std::vector<core::Path> others;
  const core::DxcIncluder includer = core::dxc_includer(sources, request, others);
  core::CompileResult result = compile_with_dxc(request, sources, [&includer](const core::DxcFlags& arguments) {
    return platform::run_bundled_dxc(arguments, includer);
  });
  result.files_read = std::move(others);
  return result;
}

}  // namespace

core::CompileResult run_dxc(const core::CompileRequest& request) {
  core::Result<core::CompileResult> result =
      core::dxc_sources(request).and_then([&](const core::DxcSources& sources) {
        return request.dxc->is_bundled ? compile_with_library(request, sources)
                                       : compile_with_program(request, sources);
      });
  if (!result) return {.messages = {core::dxc_failure(result.error().message)}, .is_from_dxc = true};
  return std::move(*result);
}

}  // namespace server
