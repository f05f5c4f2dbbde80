#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/project/settings.hpp"
#include "protocol/lsp_types.hpp"
#include "server/render/hints.hpp"
#include "server/render/hover.hpp"

namespace server {

/// Who tells of changes on disk. Each falls back on the next.
enum class FileWatcher : std::uint8_t { system, client, poll };

/// LSP's DiagnosticTag.Unnecessary.
inline constexpr int unnecessary_tag = 1;

/// What the editor said about itself in `initialize`.
struct Client {
  protocol::PositionEncoding encoding = protocol::PositionEncoding::utf16;
  Markup hover_markup = Markup::plain;
  bool refreshes_hints = false;
  bool refreshes_lenses = false;
  bool answers_configuration = false;
  bool takes_action_literals = false;  // else a code action is a command
  bool shows_disabled_actions = false;
  bool resolves_edits = false;  // of code actions
  bool watches_files = false;   // when it is asked to
  bool nests_symbols = false;
  bool shows_related_information = false;
  bool fades_unnecessary_code = false;
  bool wants_status = false;                   // the notification shadelens/status
  std::vector<core::Path> folders;             // of the workspace
  std::map<core::Path, core::Path> spellings;  // its own for those that it reaches by a link or a mapped drive
  std::optional<int> process;
  protocol::Json capabilities;

  static Client from_initialize(const protocol::Json& params);

  /// Takes a JSON pointer, such as `/textDocument/rename/prepareSupport`. Null if the client did not say.
  [[nodiscard]] protocol::Json capability(const char* pointer) const;
  [[nodiscard]] bool supports(const char* pointer) const { return capability(pointer) == true; }
  /// Whether the capability is a list that has `value`.
  [[nodiscard]] bool lists(const char* pointer, const protocol::Json& value) const;
  /// For a list of formats, such as `/textDocument/hover/contentFormat`.
  [[nodiscard]] Markup markup(const char* pointer) const;

  /// With the event of workspace/didChangeWorkspaceFolders.
  void change_folders(const protocol::Json& event);

  /// Under the folder that it has open, since it takes any other spelling for another file.
  [[nodiscard]] std::string uri_of(const core::Path& path) const;

  /// For one range. A RangeConverter is for many.
  [[nodiscard]] protocol::Range range_of(const core::SourceRange& range) const;
};

/// The editor's settings for shadelens. docs/editors.md lists them.
struct EditorSettings {
  core::UserSettings shaders;
  HintKinds hints;
  bool navigation = true;
  bool dims_inactive = true;
  std::string clang_format = "clang-format";  // a path, or a name on PATH
  FileWatcher file_watcher = FileWatcher::system;
  std::vector<std::string> complaints;  // about each setting that was left out

  /// From `{"shadelens": {...}}` or from the inner object. Either may have `slang` beside it.
  static EditorSettings from_json(const protocol::Json& settings, const Client& client);
};

}  // namespace server

template <>
inline constexpr auto core::enum_names<server::FileWatcher> = core::names("system", "client", "poll");
