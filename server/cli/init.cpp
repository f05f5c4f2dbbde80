#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/text.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/file_selection.hpp"
#include "server/platform/atomic_write.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

constexpr std::string_view starting_file = R"({{
  // Without it, each file gets the usual target of its language.
  // "targets": [{0}],

  // Relative to this file.{1}
  "includePaths": [{2}],

  // The macros that your build defines, as NAME or NAME=VALUE.
  "defines": [],

  // Compiler flags that move offsets and bindings.
  // "conventions": {{ "vulkanLayout": "dx", "matrices": "row-major", "registerShifts": {{ "t": 1000 }} }},

  // Settings for some files only. `shadelens lint` checks each combination in a matrix.
  // "overrides": [{{ "files": "lighting/*", "matrix": {{ "SHADOWS": [0, 1] }} }}],

  // Files that are not checked, besides those that git ignores.
  "exclude": []
}}
)";

std::string json_items(const std::set<std::string>& items) {
  std::vector<std::string> quoted;
  for (const std::string& item : items)
    quoted.push_back(nlohmann::json(item).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return core::join(quoted, ", ");
}

}  // namespace

int init(const Arguments& arguments) {
  const std::string& given = arguments.paths.front();
  const std::string path = core::joined_text(given, core::settings_file_name);
  core::Workspace workspace;
  if (workspace.files().exists(core::Path::canonical(path)))
    return complain(fmt::format(
        "{} is already there, and was left as it is: edit it, or remove it and run this again", path));

  std::set<std::string> targets;
  std::set<std::string> folders;
  for (const core::Path& file : select_files(arguments, workspace).files) {
    for (const core::Unit& unit : workspace.read(file, arguments.user).value_or(std::vector<core::Unit>{})) {
      targets.emplace(name_of(unit.target()));
      for (const core::IncludeEdge& edge : unit.declarations->sources.includes) {
        if (const auto folder = edge.guessed_folder())
          folders.insert(core::Path{*folder}.relative_to(core::Path::canonical(given)));
      }
    }
  }
  if (targets.empty()) targets.emplace("vulkan");
  const std::string guessed = folders.empty() ? "" : " These are where the shaders' includes were found.";
  const core::Result<void> written = platform::write_atomically(
      path, fmt::format(starting_file, json_items(targets), guessed, json_items(folders)));
  if (!written) return complain(written.error().message);
  std::cout << "wrote " << printable(path) << '\n';
  return exit_status::clean;
}

}  // namespace server
