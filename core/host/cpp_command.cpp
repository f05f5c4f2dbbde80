#include "core/host/cpp_command.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/host/stamps.hpp"
#include "core/project/compile_commands.hpp"
#include "core/project/cpp_flags.hpp"
#include "core/source/disk.hpp"
#include "core/source/encoding.hpp"

namespace core {
namespace {

using Json = nlohmann::json;

bool is_msvc(const std::string& program) {
  return is_one_of(lowercase(last_name_in(program)), {"cl", "cl.exe", "clang-cl", "clang-cl.exe"});
}

std::string text_in(const Json& command, const char* key) {
  const auto found = command.find(key);
  return found != command.end() && found->is_string() ? found->get<std::string>() : "";
}

/// As clangd does: beside the file or above it, or in a folder called `build` there.
std::vector<Path> places_for_database(const HostSource& source) {
  std::vector<Path> candidates;
  if (!source.compile_commands.empty()) candidates.push_back(source.compile_commands);
  for (Path folder = source.path.parent(); source.compile_commands.empty(); folder = folder.parent()) {
    for (const char* name : {"compile_commands.json", "build/compile_commands.json"})
      candidates.push_back(folder / name);
    if (folder == source.root || folder == folder.parent()) break;
  }
  return candidates;
}

}  // namespace

CppCommands::Database CppCommands::read(const FileStamp& stamp) {
  // These files pass the limit on a shader's size, so the settings' reader will not do.
  const Json commands =
      Json::parse(text_of_bytes(disk::contents_of(stamp.path).value_or("")), nullptr, false, true);
  Database database{.state = stamp.state, .is_list = commands.is_array()};
  if (!database.is_list) return database;
  for (const Json& command : commands) {
    const std::string written = with_forward_slashes(text_in(command, "directory"));
    const Path folder = is_absolute(written) ? Path::verbatim(written) : stamp.path.parent() / written;
    Entry entry{folder.joined(with_forward_slashes(text_in(command, "file"))), folder,
                text_in(command, "command")};
    if (!is_one_of(entry.file.extension(), {"cpp", "cc", "cxx", "c++", "c", "mm"})) continue;
    for (const Json& word : command.value("arguments", Json::array()))
      entry.arguments.push_back(word.is_string() ? word.get<std::string>() : "");
    database.entries.push_back(std::move(entry));
  }
  return database;
}

void CppCommands::add_from_database(const FileStamp& stamp, const Path& path, CppCommand& out) {
  Database& database = databases_[stamp.path];
  if (database.state != stamp.state) database = read(stamp);
  if (!database.is_list) out.failure = fmt::format("{} is not a JSON list of commands", stamp.path.name());
  if (database.entries.empty()) return;
  const Entry& best = *std::ranges::max_element(database.entries, {}, [&path](const Entry& entry) {
    const bool has_stem = entry.file.stem() == path.stem();
    return std::tuple{has_stem && entry.file.without_links() == path, has_stem, entry.file.shared_depth(path)};
  });
  std::vector<std::string> words = best.arguments.empty() ? words_of(best.command) : best.arguments;
  const Path& folder = best.folder;
  if (words.empty() || !expand_response_files(words, folder)) return;
  // Elsewhere a word such as /Users/a.cpp is a path.
  if (!is_msvc(words.front())) {
    for (std::size_t at = words.size(); at-- > 1;) {
      if (words[at].starts_with('/') && !words[at - 1].starts_with('-')) words[at].clear();
    }
  }
  out.flags = layout_flags(std::span{words}.subspan(1), folder).kept;
  out.origin = fmt::format("the flags of {} in {}", best.file.name(), stamp.path.name());
  out.is_from_build = true;
}

CppCommand CppCommands::command_for(const HostSource& source) {
  CppCommand command;
  // The first may hold only the shaders' commands.
  for (const Path& database : places_for_database(source)) {
    command.stamps.push_back(stamp_of(database));
    if (disk::is_file(database)) add_from_database(command.stamps.back(), source.path, command);
    if (command.is_from_build || !command.failure.empty()) break;
  }
  command.flags.append_range(source.flags);
  if (!source.flags.empty())
    command.origin += command.is_from_build ? " and of the settings" : "the flags in the settings";
  if (command.origin.empty()) command.origin = "no compile command";
  return command;
}

}  // namespace core
