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

void read_file_watcher(const Json& value, EditorSettings& settings) {
  const auto watcher =
      value.is_string() ? core::from_name<FileWatcher>(value.get<std::string>()) : std::nullopt;
  settings.file_watcher = watcher.value_or(FileWatcher::system);
  if (!watcher) settings.complaints.emplace_back("'fileWatcher': it takes system, client or poll");
}

std::string text_of(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// `shared` has the keys of `all` that shadelens.json has too.
void read_for_each_folder(const Json& all, const Json& shared, EditorSettings& out) {
  std::vector<core::Path> folders = out.shaders.folders;
  if (folders.empty()) folders.push_back(core::Path::canonical("."));
  const core::SourceFile text{core::Path{}, text_of(all)};
  std::vector<core::SettingsFile> reads;
  for (const core::Path& folder : folders) {
    const core::SettingsFile& read = reads.emplace_back(core::read_editor_settings(text_of(shared), folder));
    out.shaders.editor.push_back(std::make_shared<const core::FolderSettings>(
        folder, read.settings, core::read_foreign_settings(text, folder, "the editor").settings));
  }
  // A relative path that only some of the folders have is no mistake.
  const auto place_of = [](const core::Problem& problem) { return problem.range.begin; };
  for (const core::Problem& problem : reads.front().problems) {
    const auto has_it = [&](const core::SettingsFile& read) {
      return std::ranges::contains(read.problems, place_of(problem), place_of);
    };
    if (std::ranges::all_of(reads, has_it)) out.complaints.push_back(problem.message);
  }
}

std::optional<core::Path> folder_at(const Json& uri) {
  if (!uri.is_string()) return std::nullopt;
  return protocol::path_of_uri(uri.get<std::string>()).transform(core::Path::canonical);
}

void add_folder(Client& client, const Json& uri) {
  const std::optional<core::Path> folder = folder_at(uri);
  if (!folder) return;
  core::add_unique(client.folders, *folder);
  const core::Path spelled = core::Path{}.joined(protocol::path_of_uri(uri.get<std::string>()).value());
  if (spelled != *folder) client.spellings.emplace(*folder, spelled);
}

}  // namespace

Client Client::from_initialize(const Json& params) {
  Client client{.capabilities = lookup(params, "/capabilities")};
  if (client.lists("/general/positionEncodings", "utf-8")) client.encoding = protocol::PositionEncoding::utf8;
  client.hover_markup = client.markup("/textDocument/hover/contentFormat");
  client.refreshes_hints = client.supports("/workspace/inlayHint/refreshSupport");
  client.refreshes_lenses = client.supports("/workspace/codeLens/refreshSupport");
  client.takes_action_literals =
      client.capability("/textDocument/codeAction/codeActionLiteralSupport").is_object();
  client.shows_disabled_actions =
      client.takes_action_literals && client.supports("/textDocument/codeAction/disabledSupport");
  client.resolves_edits = client.takes_action_literals &&
                          client.supports("/textDocument/codeAction/dataSupport") &&
                          client.lists("/textDocument/codeAction/resolveSupport/properties", "edit");
  client.watches_files = client.supports("/workspace/didChangeWatchedFiles/dynamicRegistration");
  client.answers_configuration = client.supports("/workspace/configuration");
  client.nests_symbols = client.supports("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
  client.shows_related_information = client.supports("/textDocument/publishDiagnostics/relatedInformation");
  client.fades_unnecessary_code =
      client.lists("/textDocument/publishDiagnostics/tagSupport/valueSet", unnecessary_tag);
  client.wants_status = client.supports("/experimental/shadelensStatus");
  client.change_folders({{"added", lookup(params, "/workspaceFolders")}});
  add_folder(client, lookup(params, "/rootUri"));
  if (const Json id = lookup(params, "/processId"); id.is_number_integer()) client.process = id.get<int>();
  return client;
}

void Client::change_folders(const Json& event) {
  for (const Json& each : lookup(event, "/removed")) {
    const core::Path folder = folder_at(lookup(each, "/uri")).value_or(core::Path{});
    std::erase(folders, folder);
    spellings.erase(folder);
  }
  for (const Json& each : lookup(event, "/added")) add_folder(*this, lookup(each, "/uri"));
}

std::string Client::uri_of(const core::Path& path) const {
  // The innermost folder comes last.
  for (const auto& [folder, spelled] : spellings | std::views::reverse) {
    if (const auto rest = path.within(folder)) return protocol::uri_of_path((spelled / *rest).text());
  }
  return protocol::uri_of_path(path.text());
}

bool Client::lists(const char* pointer, const Json& value) const {
  return std::ranges::contains(capability(pointer), value);
}

Markup Client::markup(const char* pointer) const {
  // In the order of the client's preference.
  for (const Json& format : capability(pointer)) {
    if (format == "markdown") return Markup::markdown;
    if (format == "plaintext") break;
  }
  return Markup::plain;
}

Json Client::capability(const char* pointer) const { return lookup(capabilities, pointer); }

protocol::Range Client::range_of(const core::SourceRange& range) const { return RangeConverter{*this}(range); }

EditorSettings EditorSettings::from_json(const Json& settings, const Client& client) {
  EditorSettings result{.shaders = {.folders = client.folders}};
  const Json& ours = settings.contains("shadelens") ? settings["shadelens"] : settings;
  Json shared = Json::object();  // the keys that shadelens.json has too
  for (const auto& [key, value] : ours.is_object() ? ours.get<Json::object_t>() : Json::object_t{}) {
    if (key == "hints") {
      if (const core::Result<void> read = read_hints(value, result.hints); !read)
        result.complaints.push_back("'hints': " + read.error().message);
    } else if (key == "navigation" || key == "dimInactive") {
      bool& is_on = key == "navigation" ? result.navigation : result.dims_inactive;
      is_on = value != false;
      if (!value.is_boolean()) result.complaints.push_back(fmt::format("'{}': it takes true or false", key));
    } else if (key == "fileWatcher") {
      read_file_watcher(value, result);
    } else if (key == "clangFormat" && value.is_string()) {
      if (!value.get_ref<const std::string&>().empty()) result.clang_format = value;
    } else if (key == "variant" && value.is_string()) {
      result.shaders.variant = value;
    } else if (!core::is_one_of(key.substr(0, key.find('.')), {"slang", "hlsl"})) {
      shared[key] = value;
    }
  }
  read_for_each_folder(settings, shared, result);
  return result;
}

}  // namespace server
