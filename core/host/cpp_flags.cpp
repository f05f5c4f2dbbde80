#include "core/host/cpp_flags.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/enum_names.hpp"
#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/host/stamps.hpp"
#include "core/project/compile_commands.hpp"
#include "core/source/disk.hpp"

namespace core {
namespace {

using Json = nlohmann::json;

/// A flag whose value is joined to it or is the next word.
struct ValueFlag {
  std::string_view written;
  std::string_view passed;
  bool is_path = false;
};

constexpr auto value_flags = std::to_array<ValueFlag>({
    {"-I", "-I", true},
    {"-isystem", "-isystem", true},
    {"-iquote", "-iquote", true},
    {"-idirafter", "-idirafter", true},
    {"-include", "-include", true},
    {"-imacros", "-imacros", true},
    {"-isysroot", "-isysroot", true},
    {"--sysroot", "--sysroot", true},
    {"-D", "-D"},
    {"-U", "-U"},
    {"--target", "-target"},
    {"-target", "-target"},
    {"/I", "-I", true},
    {"/external:I", "-isystem", true},
    {"-external:I", "-isystem", true},
    {"/FI", "-include", true},
    {"/D", "-D"},
    {"/U", "-U"},
});

/// Empty for any other flag.
std::string plain_flag(const std::string& word) {
  static constexpr auto prefixes = names("-std=", "-stdlib=", "-march=", "-msse", "-mssse", "-mavx", "-mfma",
                                         "-mf16c", "-fpack-struct", "-fms-compatibility");
  if (word.starts_with("/Zp") || word.starts_with("-Zp"))
    return "-fpack-struct=" + (word.size() > 3 ? word.substr(3) : "1");
  if (word.starts_with("/std:c++") || word.starts_with("-std:c++"))
    return word.ends_with("latest") ? "-std=c++2b" : "-std=" + word.substr(5);
  const bool is_kept =
      std::ranges::any_of(prefixes, [&word](std::string_view prefix) { return word.starts_with(prefix); }) ||
      is_one_of(word, {"-m32", "-m64", "-malign-double", "-mms-bitfields", "-mno-ms-bitfields",
                       "-fms-extensions", "-fshort-enums", "-fshort-wchar", "-fdelayed-template-parsing"});
  return is_kept ? word : "";
}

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
  const Json commands = Json::parse(std::ifstream{database.native()}, nullptr, false, true);
  if (!commands.is_array()) {
    out.failure = fmt::format("{} is not a JSON list of commands", database.name());
    return;
  }
  const Json* best = nullptr;
  std::string best_file;
  std::tuple<bool, bool, std::size_t> best_rank;
  const auto folder_of = [&database](const Json& command) {
    return Path::verbatim(
        (database.parent().native() / with_forward_slashes(text_in(command, "directory"))).generic_string());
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

CppFlags layout_flags(std::span<const std::string> words, const Path& folder) {
  CppFlags flags;
  std::vector<std::string> bare{std::from_range, words};
  // CMake passes its precompiled header as `-Xclang -include -Xclang FILE`.
  std::erase(bare, "-Xclang");
  for (std::size_t at = 0; at < bare.size(); ++at) {
    const std::string& word = bare[at];
    const auto* flag = std::ranges::find_if(
        value_flags, [&word](const ValueFlag& each) { return word.starts_with(each.written); });
    if (is_one_of(word, {"-o", "-c", "-MF", "-MT", "-MQ", "-include-pch"})) {
      flags.dropped.push_back(word);
      if (at + 1 < bare.size() && !bare[at + 1].starts_with('-')) ++at;
    } else if (const std::string plain = plain_flag(word); !plain.empty()) {
      flags.kept.push_back(plain);
    } else if (flag == value_flags.end() || (word == flag->written && at + 1 == bare.size())) {
      flags.dropped.push_back(word);
    } else {
      std::string value = word == flag->written ? bare[++at] : word.substr(flag->written.size());
      if (value.starts_with('=')) value.erase(0, 1);
      // A forced include may be meant for the include paths.
      const bool is_searched = flag->passed == "-include" && !folder.find_entry(value);
      if (flag->is_path && !is_searched) value = folder.resolve(value).text();
      if (value.starts_with('@')) continue;
      flags.kept.emplace_back(flag->passed);
      flags.kept.push_back(std::move(value));
    }
  }
  return flags;
}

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
