#include "server/workers/git.hpp"

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/source/disk.hpp"
#include "server/platform/environment.hpp"
#include "server/workers/child_process.hpp"

namespace server {

core::Result<std::vector<std::string>> list_tracked_files(const core::Path& repository) {
  constexpr std::chrono::seconds time_limit{30};
  const core::Path data = repository / ".git";
  if (core::disk::is_folder(data) && !core::disk::exists(data / "index")) return {};
  const core::Result<core::Path> git = platform::find_program("git");
  if (!git) return std::unexpected(git.error());

  // A hook is given these variables for its own repository, and this one may be a submodule of it.
  // The file system monitor is a program that the repository's configuration names.
  const auto child =
      ChildProcess::start(*git, {"-C", repository.text(), "-c", "core.fsmonitor=", "ls-files", "-z"},
                          {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"});
  if (!child) return std::unexpected(child.error());
  const core::Result<std::string> output = (*child)->output(std::chrono::steady_clock::now() + time_limit);
  if (!output) return core::fail("git ls-files {}", output.error().message);
  return std::vector<std::string>(
      std::from_range, core::split(*output, '\0') |
                           std::views::transform([](std::string_view name) { return std::string{name}; }));
}

}  // namespace server
