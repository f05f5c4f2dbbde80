#include "server/lsp/recognition.hpp"

#include <algorithm>
#include <ranges>

#include "core/project/file_kind.hpp"

namespace server {
namespace {

using protocol::Json;

Json recognized_as(const core::Unit& unit, bool is_included) {
  return {{"language", name_of(unit.language())}, {"isIncluded", is_included}};
}

Json recognize_in_project(const core::Path& path, core::Workspace& workspace, const core::UserSettings& user) {
  if (core::is_binary_shader(path)) return nullptr;
  const core::Configuration configuration = workspace.configuration_of(path, user);
  const bool is_shader = workspace.is_shader(path, configuration) || workspace.is_unlisted_shader(path);
  if (!is_shader) {
    if (!is_worth_searching(configuration.root, user)) return nullptr;
    workspace.refresh_projects();
    if (!workspace.project_at(configuration.root).is_included(path)) return nullptr;
  }
  // The project knows includes by their names alone, so only reading tells two namesakes apart.
  const core::Result<std::vector<core::Unit>> units = workspace.read(path, user);
  if (!units || !(is_shader || units->front().borrows_context())) return nullptr;
  // The settings may give a language to headers that C++ shares.
  return recognized_as(units->front(), !is_shader || core::has_header_extension(path));
}

}  // namespace

void recognize(const protocol::Call& call, protocol::Connection& connection, const Documents& documents,
               Searches& searches, const core::UserSettings& user) {
  const core::Path path = documents.path_of(call.params.at("textDocument").at("uri").get<std::string>());
  const auto is_the_file = [&path](const core::LexedRef& lexed) { return lexed->file->path() == path; };
  for (const Document& document : documents.by_path() | std::views::values) {
    for (const core::Unit& unit : document.units) {
      if (std::ranges::any_of(unit.declarations->sources.files | std::views::drop(1), is_the_file))
        return connection.reply(*call.id, recognized_as(unit, true));
    }
  }
  searches.in_fix_project(call, nullptr, [path, user](core::FixProject& project, const std::stop_token&) {
    return [answer = recognize_in_project(path, project.workspace(), user)] { return answer; };
  });
}

}  // namespace server
