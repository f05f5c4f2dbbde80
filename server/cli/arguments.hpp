#pragma once

#include <chrono>
#include <expected>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/host/export.hpp"
#include "core/model/compile.hpp"
#include "core/project/settings.hpp"
#include "core/source/file_store.hpp"

namespace server {

namespace exit_status {
inline constexpr int clean = 0;
inline constexpr int findings = 1;
inline constexpr int failed = 2;
}  // namespace exit_status

enum class Command : std::uint8_t { lsp, inspect, lint, explain, init, pack, ir, export_structs, diff };
enum class Format : std::uint8_t { text, json, sarif, github, msvc, markdown };

struct Shard {
  unsigned index = 1;  // from 1
  unsigned count = 1;
};

struct Arguments {
  Command command = Command::lint;
  std::vector<std::string> paths;
  core::UserSettings user;
  Format format = Format::text;
  bool strict = false;
  bool fixes = false;
  bool compares_packings = false;
  bool draws_diagrams = false;
  Shard shard;
  std::string baseline;
  std::string baseline_to_write;
  /// The flags that change what is found, as a baseline records them.
  std::set<std::string> deciding_flags;
  bool uses_cache = false;
  std::string cache_folder;  // empty for the user's
  unsigned jobs = 0;         // 0 for one on each core
  std::chrono::duration<double> compile_timeout{10};
  std::optional<int> client_process;
  std::string rule_to_explain;
  std::string struct_to_pack;
  std::string output;
  core::CodeForm code_form = core::CodeForm::spirv;
  core::HostLanguage host_language = core::HostLanguage::cpp;
  std::string copy_to_check;
  std::string base;  // a git revision
  bool fails_on_moves = false;
  core::Overlays overlays;  // read in place of the disk
};

/// When there is nothing to run, because it has printed help or an error, the exit status.
std::expected<Arguments, int> parse_arguments(std::span<char*> words);

/// How many threads `--jobs` asks for. It is at least one.
std::size_t thread_count(const Arguments& arguments);

}  // namespace server

template <>
inline constexpr auto core::enum_names<server::Format> =
    core::names("text", "json", "sarif", "github", "msvc", "markdown");
