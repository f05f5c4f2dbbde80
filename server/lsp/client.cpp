#include "server/lsp/client.hpp"

#include <filesystem>

#include "core/base/text.hpp"
#include "core/source/file_store.hpp"
#include "protocol/uri.hpp"

namespace server {
namespace {

using protocol::Json;

/// Null when any step of the way is missing.
Json lookup(const Json& root, const char* pointer) {
  const Json::json_pointer path{pointer};
  return root.contains(path) ? root[path] : Json();
}

core::Result<std::vector<std::string>> strings_of(const Json& value) {
  // Lua cannot tell an empty list from an empty table.
  if (value.empty()) return {};
  if (!value.is_array() || !std::ranges::all_of(value, &Json::is_string))
    return core::fail("it must be a list of strings");
  return value.get<std::vector<std::string>>();
}

core::Result<void> read_hints(const Json& value, HintKinds& kinds) {
  const std::map<std::string, bool*> switches{{"offsets", &kinds.offsets},
                                              {"padding", &kinds.padding},
                                              {"sizes", &kinds.sizes},
                                              {"bindings", &kinds.bindings}};
  for (const auto& [name, is_on] : value.items()) {
    if (!switches.contains(name) || !is_on.is_boolean()) {
      return core::fail("it takes offsets, padding, sizes and bindings, each true or false");
    }
    *switches.at(name) = is_on;
  }
  return {};
}

core::Result<void> read_setting(const std::string& key, const Json& value, const Client& client,
                                EditorSettings& settings) {
  if (key == "hints") return read_hints(value, settings.hints);
  if (!core::is_one_of(key, {"targets", "includePaths", "defines"})) {
    return core::fail("the settings are targets, includePaths, defines and hints");
  }
  const core::Result<std::vector<std::string>> items = strings_of(value);
  if (!items) return std::unexpected(items.error());
  for (const std::string& item : *items) {
    if (key == "includePaths") {
      settings.shaders.include_paths.push_back(core::canonical_path(std::filesystem::path{client.root} / item));
    } else if (key == "defines") {
      const core::Result<core::Define> define = core::parse_define(item);
      if (!define) return std::unexpected(define.error());
      settings.shaders.defines.push_back(*define);
    } else if (const std::optional<core::Target> target =
                   core::from_name<core::Target>(core::lowercase(item))) {
      core::add_unique(settings.shaders.targets, *target);
    } else {
      return core::fail("'{}' is not a target: use one of {}", item,
                        core::join(core::enum_names<core::Target>, ", "));
    }
  }
  return {};
}

}  // namespace

Client Client::from_initialize(const Json& params) {
  Client client;
  if (std::ranges::contains(lookup(params, "/capabilities/general/positionEncodings"), Json("utf-8"))) {
    client.encoding = protocol::PositionEncoding::utf8;
  }
  if (lookup(params, "/capabilities/textDocument/hover/contentFormat/0") == "plaintext")
    client.hover_markup = Markup::plain;
  client.refreshes_hints = lookup(params, "/capabilities/workspace/inlayHint/refreshSupport") == true;
  for (const char* pointer : {"/rootUri", "/workspaceFolders/0/uri"}) {
    if (const Json uri = lookup(params, pointer); uri.is_string())
      client.root = protocol::path_of_uri(uri.get<std::string>()).value_or("");
  }
  if (const Json id = lookup(params, "/processId"); id.is_number_integer()) client.process = id.get<int>();
  return client;
}

protocol::Range Client::range_of(const core::SourceRange& range) const {
  const protocol::LineIndex lines{range.file->text(), encoding};
  return {lines.position_of(range.begin), lines.position_of(range.end)};
}

EditorSettings EditorSettings::from_json(const Json& settings, const Client& client) {
  EditorSettings result;
  const Json& ours = settings.contains("shadelens") ? settings["shadelens"] : settings;
  if (!ours.is_object()) return result;
  for (const auto& [key, value] : ours.items()) {
    if (const core::Result<void> read = read_setting(key, value, client, result); !read) {
      result.complaints.push_back(
          std::format("shadelens cannot use the setting '{}': {}", key, read.error().message));
    }
  }
  return result;
}

}  // namespace server
