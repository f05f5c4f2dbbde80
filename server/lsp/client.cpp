#include "server/lsp/client.hpp"

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/project/foreign_settings.hpp"
#include "core/project/settings_reader.hpp"
#include "protocol/uri.hpp"
#include "server/lsp/range_converter.hpp"

namespace server {
namespace {

using protocol::Json;

/// Null when any step of the way is missing.
Json lookup(const Json& root, const char* pointer) {
  const Json::json_pointer path{pointer};
  return root.contains(path) ? root[path] : Json();
}

core::Result<void> read_hints(const Json& value, HintKinds& kinds) {
  const std::map<std::string, bool*> switches{{"offsets", &kinds.offsets},
                                              {"padding", &kinds.padding},
                                              {"sizes", &kinds.sizes},
                                              {"bindings", &kinds.bindings},
                                              {"parameters", &kinds.parameters}};
  for (const auto& [name, is_on] : value.items()) {
    if (!switches.contains(name) || !is_on.is_boolean()) {
      return core::fail("it takes offsets, padding, sizes, bindings and parameters, each true or false");
    }
    *switches.at(name) = is_on;
  }
  return {};
}

std::string text_of(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

Client Client::from_initialize(const Json& params) {
  Client client{.capabilities = lookup(params, "/capabilities")};
  if (std::ranges::contains(lookup(params, "/capabilities/general/positionEncodings"), Json("utf-8"))) {
    client.encoding = protocol::PositionEncoding::utf8;
  }
  if (lookup(params, "/capabilities/textDocument/hover/contentFormat/0") == "plaintext")
    client.hover_markup = Markup::plain;
  client.refreshes_hints = lookup(params, "/capabilities/workspace/inlayHint/refreshSupport") == true;
  client.refreshes_lenses = lookup(params, "/capabilities/workspace/codeLens/refreshSupport") == true;
  client.shows_disabled_actions =
      lookup(params, "/capabilities/textDocument/codeAction/disabledSupport") == true;
  client.resolves_edits =
      lookup(params, "/capabilities/textDocument/codeAction/dataSupport") == true &&
      std::ranges::contains(lookup(params, "/capabilities/textDocument/codeAction/resolveSupport/properties"),
                            Json("edit"));
  client.watches_files =
      lookup(params, "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration") == true;
  client.answers_configuration = lookup(params, "/capabilities/workspace/configuration") == true;
  client.nests_symbols =
      lookup(params, "/capabilities/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true;
  client.wants_status = lookup(params, "/capabilities/experimental/shadelensStatus") == true;
  std::vector<Json> uris;
  for (const Json& folder : lookup(params, "/workspaceFolders")) uris.push_back(lookup(folder, "/uri"));
  uris.push_back(lookup(params, "/rootUri"));
  for (const Json& uri : uris) {
    const std::optional<std::string> path =
        uri.is_string() ? protocol::path_of_uri(uri.get<std::string>()) : std::nullopt;
    if (path) core::add_unique(client.folders, core::Path::canonical(*path));
  }
  if (const Json id = lookup(params, "/processId"); id.is_number_integer()) client.process = id.get<int>();
  return client;
}

Json Client::capability(const char* pointer) const { return lookup(capabilities, pointer); }

protocol::Range Client::range_of(const core::SourceRange& range) const { return RangeConverter{*this}(range); }

EditorSettings EditorSettings::from_json(const Json& settings, const Client& client) {
  EditorSettings result{.shaders = {.folders = client.folders}};
  const core::Path root = client.folders.empty() ? core::Path::canonical(".") : client.folders.front();
  result.shaders.slang_extension =
      core::read_foreign_settings({core::Path{}, text_of(settings)}, root, "the editor").settings;
  const Json& ours = settings.contains("shadelens") ? settings["shadelens"] : settings;
  if (!ours.is_object()) return result;

  Json shared = Json::object();  // the keys that shadelens.json has too
  for (const auto& [key, value] : ours.items()) {
    if (key == "hints") {
      if (const core::Result<void> read = read_hints(value, result.hints); !read)
        result.complaints.push_back("'hints': " + read.error().message);
    } else if (key == "navigation" || key == "dimInactive") {
      bool& is_on = key == "navigation" ? result.navigation : result.dims_inactive;
      is_on = value != false;
      if (!value.is_boolean()) result.complaints.push_back(fmt::format("'{}': it takes true or false", key));
    } else if (key == "fileWatcher") {
      const auto watcher =
          value.is_string() ? core::from_name<FileWatcher>(value.get<std::string>()) : std::nullopt;
      result.file_watcher = watcher.value_or(FileWatcher::system);
      if (!watcher) result.complaints.emplace_back("'fileWatcher': it takes system, client or poll");
    } else if (key == "clangFormat" && value.is_string()) {
      if (!value.get_ref<const std::string&>().empty()) result.clang_format = value;
    } else if (key == "variant" && value.is_string()) {
      result.shaders.variant = value;
    } else if (!core::is_one_of(key.substr(0, key.find('.')), {"slang", "hlsl"})) {
      shared[key] = value;
    }
  }
  core::SettingsFile read = core::read_editor_settings(text_of(shared), root);
  result.shaders.settings = std::move(read.settings);
  for (const core::Problem& problem : read.problems) result.complaints.push_back(problem.message);
  return result;
}

}  // namespace server
