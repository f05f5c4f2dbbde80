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

void add_from_database(const Path& database, const Path& path, CppCommand& out) {
  // These files pass the limit on a shader's size, so the settings' reader will not do.
  const Json commands =
      Json::parse(text_of_bytes(disk::contents_of(database).value_or("")), nullptr, false, true);
  if (!commands.is_array()) {
    out.failure = fmt::format("{} is not a JSON list of commands", database.name());
    return;
  }
  const Json* best = nullptr;
  std::string best_file;
  std::tuple<bool, bool, std::size_t> best_rank;
  const auto folder_of = [&database](const Json& command) {
    const std::string folder = with_forward_slashes(text_in(command, "directory"));
    return is_absolute(folder) ? Path::verbatim(folder) : database.parent() / folder;
  };
  for (const Json& command : commands) {
    const Path file = folder_of(command).joined(with_forward_slashes(text_in(command, "file")));
    if (!is_one_of(file.extension(), {"cpp", "cc", "cxx", "c++", "c", "mm"})) continue;
    const bool has_stem = file.stem() == path.stem();
    const std::tuple rank{has_stem && file.without_links() == path, has_stem, file.shared_depth(path)};
    if (best != nullptr && rank <= best_rank) continue;
    best = &command;
    best_file = file.name();
    best_rank = rank;
  }
  if (best == nullptr) return;
  std::vector<std::string> words = words_of(text_in(*best, "command"));
  if (const auto arguments = best->find("arguments"); arguments != best->end()) {
    words.clear();
    for (const Json& word : *arguments) words.push_back(word.is_string() ? word.get<std::string>() : "");
  }
  const Path folder = folder_of(*best);
  if (words.empty() || !expand_response_files(words, folder)) return;
  // Elsewhere a word such as /Users/a.cpp is a path.
  if (!is_msvc(words.front())) {
    for (std::size_t at = words.size(); at-- > 1;) {
      if (words[at].starts_with('/') && !words[at - 1].starts_with('-')) words[at].clear();
    }
  }
  out.flags = layout_flags(std::span{words}.subspan(1), folder).kept;
  out.origin = fmt::format("the flags of {} in {}", best_file, database.name());
  out.is_from_build = true;
}

}  // namespace

CppCommand command_for(const HostSource& source) {
  CppCommand command;
  // The first may hold only the shaders' commands.
  for (const Path& database : places_for_database(source)) {
    command.stamps.push_back(stamp_of(database));
    if (disk::is_file(database)) add_from_database(database, source.path, command);
    if (command.is_from_build || !command.failure.empty()) break;
  }
  command.flags.append_range(source.flags);
  if (!source.flags.empty())
    command.origin += command.is_from_build ? " and of the settings" : "the flags in the settings";
  if (command.origin.empty()) command.origin = "no compile command";
  return command;
}

}  // namespace core
