#include "core/project/foreign_settings.hpp"

#include <fmt/format.h>

#include "core/base/path.hpp"
#include "core/project/json_tree.hpp"

namespace core {
namespace {

const JsonNode* find_dotted(const JsonNode& root, std::string_view key) {
  if (const JsonNode* flat = root.find(key)) return flat;
  const JsonNode* group = root.find(key.substr(0, key.find('.')));
  return group != nullptr ? group->find(key.substr(key.find('.') + 1)) : nullptr;
}

Path folder_of(std::string_view written, const Path& base) {
  constexpr std::string_view variable = "${workspaceFolder}";
  return base.resolve(written.starts_with(variable) ? fmt::format(".{}", written.substr(variable.size()))
                                                    : written);
}

}  // namespace

ForeignSettings read_foreign_settings(const SourceFile& file, const Path& folder, const std::string& origin) {
  const JsonNode root = parse_json(file).value_or(JsonNode{});
  ForeignSettings found{.is_root = root.text_of("root") == "true"};
  Settings& settings = found.settings;
  const auto each = [&](std::string_view key, const std::string& subject, const auto& take) {
    const JsonNode* value = find_dotted(root, key);
    if (value == nullptr || value->children.empty()) return;
    for (const JsonNode& item : value->children) take(item);
    settings.state({subject, value->summary(), fmt::format("from {} in {}", key, origin)});
  };
  const auto add_folder = [&](const JsonNode& item) {
    settings.search.folders.push_back(folder_of(item.text, folder));
  };
  const auto add_define = [&](const JsonNode& item) {
    const Result<Define> define = parse_define(item.key.empty() ? item.text : item.key + "=" + item.text);
    if (define) settings.defines.push_back(*define);
  };
  each("hlsl.additionalIncludeDirectories", "includePaths", add_folder);
  each("slang.additionalSearchPaths", "includePaths", add_folder);
  each("hlsl.preprocessorDefinitions", "defines", add_define);
  each("slang.predefinedMacros", "defines", add_define);
  each("hlsl.virtualDirectoryMappings", "virtualRoots", [&](const JsonNode& item) {
    settings.search.virtual_roots.push_back({with_forward_slashes(item.key), folder_of(item.text, folder)});
  });
  return found;
}

}  // namespace core
