#include "server/workers/git.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/source/disk.hpp"
#include "server/platform/environment.hpp"
#include "server/workers/child_process.hpp"

namespace server {
namespace {

/// `input` is written before anything is read, so it must fit in a pipe.
core::Result<std::string> run_git(const core::Path& repository, const std::vector<std::string>& command,
                                  std::string_view input = {}) {
  constexpr std::chrono::seconds time_limit{30};
  const core::Result<core::Path> git = platform::find_program("git");
  if (!git) return std::unexpected(git.error());

  // The file system monitor is a program that the repository's configuration names.
  std::vector<std::string> arguments{"-C", repository.text(), "-c", "core.fsmonitor="};
  arguments.append_range(command);
  // A hook is given the first four for its own repository, and this one may be a submodule of it. A partial
  // clone would run the configuration's programs to fetch an object, and only the variable wins over all of
  // that. No protocol is named `/`.
  const auto child = ChildProcess::start(*git, arguments,
                                         {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                                          "GIT_ALLOW_PROTOCOL", "GIT_ALLOW_PROTOCOL=/", "GIT_NO_LAZY_FETCH=1"});
  if (!child) return std::unexpected(child.error());
  const ChildProcess::Deadline deadline = std::chrono::steady_clock::now() + time_limit;
  if (!input.empty() && !(*child)->write(input, deadline))
    return core::fail("git {} did not read its input", command.front());
  (*child)->end_input();
  core::Result<std::string> output = (*child)->output(deadline);
  if (!output) return core::fail("git {} {}", command.front(), output.error().message);
  return output;
}

GitEntry::Kind kind_of_mode(std::string_view mode) {
  if (mode == "120000") return GitEntry::Kind::link;
  return mode == "160000" ? GitEntry::Kind::submodule : GitEntry::Kind::file;
}

/// `ls-tree` prints "MODE TYPE OBJECT\tPATH", and `ls-files` "TAG MODE OBJECT STAGE\tPATH" or "? PATH".
std::vector<GitEntry> entries_in(std::string_view output, const core::Path& repository, std::size_t mode_at) {
  std::vector<GitEntry> entries;
  for (const std::string_view record : core::split(output, '\0')) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> words = core::split(record.substr(0, tab), ' ');
    if (record.starts_with("? ")) {
      entries.push_back({repository / record.substr(2), GitEntry::Kind::untracked});
    } else if (words.size() > 2) {
      entries.push_back({repository / record.substr(tab + 1), kind_of_mode(words[mode_at]),
                         std::string{words[2]}, words[0] == "S"});
    }
  }
  return entries;
}

}  // namespace

core::Result<std::vector<std::string>> list_tracked_files(const core::Path& repository) {
  const core::Path data = repository / ".git";
  if (core::disk::is_folder(data) && !core::disk::exists(data / "index")) return {};
  const core::Result<std::string> output = run_git(repository, {"ls-files", "-z"});
  if (!output) return std::unexpected(output.error());
  return std::vector<std::string>(
      std::from_range, core::split(*output, '\0') |
                           std::views::transform([](std::string_view name) { return std::string{name}; }));
}

core::Result<core::Path> git_data_folder(const core::Path& repository) {
  return run_git(repository, {"rev-parse", "--git-common-dir"}).transform([&](const std::string& folder) {
    return repository.follow(folder.substr(0, folder.find_last_not_of("\r\n") + 1));
  });
}

std::string find_commit(const core::Path& repository, const std::string& revision) {
  const auto object_of = [&repository](const std::string& name) {
    const std::string line = run_git(repository, {"rev-parse", "--verify", "--quiet", name}).value_or("");
    const std::string object = line.substr(0, line.find_first_of("\r\n"));
    return object.find_first_not_of("0123456789abcdef") == std::string::npos ? object : "";
  };
  // Git would take it for an option.
  if (revision.starts_with('-')) return {};
  // In two steps, since `:/words` would search for the suffix too.
  const std::string object = object_of(revision);
  return object.empty() ? "" : object_of(object + "^{commit}");
}

core::Result<std::vector<GitEntry>> list_commit(const core::Path& repository, const std::string& commit) {
  return run_git(repository, {"ls-tree", "-r", "-z", commit}).transform([&](const std::string& output) {
    return entries_in(output, repository, 0);
  });
}

core::Result<std::vector<GitEntry>> list_work_tree(const core::Path& repository) {
  return run_git(repository, {"ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"})
      .transform([&](const std::string& output) { return entries_in(output, repository, 1); });
}

core::Result<std::vector<std::string>> read_git_objects(const core::Path& repository,
                                                        std::span<const std::string> objects) {
  constexpr std::size_t names_in_smallest_pipe = 60;  // 4096 bytes, with SHA-256
  std::vector<std::string> contents;
  for (const auto some : objects | std::views::chunk(names_in_smallest_pipe)) {
    const core::Result<std::string> output =
        run_git(repository, {"cat-file", "--batch=%(objectsize)"}, core::join(some, "\n") + "\n");
    if (!output) return std::unexpected(output.error());
    std::string_view rest = *output;
    for (const std::string& object : some) {
      const std::size_t end = rest.find('\n');
      const std::optional<std::uint32_t> size = core::parse_decimal(rest.substr(0, end));
      if (!size || end == std::string_view::npos || end + *size + 2 > rest.size())
        return core::fail("git lacks the object {}", object);
      contents.emplace_back(rest.substr(end + 1, *size));
      rest.remove_prefix(end + *size + 2);
    }
  }
  return contents;
}

}  // namespace server
