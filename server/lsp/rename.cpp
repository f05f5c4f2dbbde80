#include "core/ide/rename/rename.hpp"

#include "server/lsp/json_object.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/refactoring.hpp"
#include "server/lsp/replies.hpp"

namespace server {

using protocol::Json;

void prepare_rename(const Request& request, const Reply& reply) {
  if (!can_navigate(request)) return reply(Json());
  reply(core::name_to_rename(request.document.units, request.cursor())
            .transform([&request](const std::optional<core::SourceRange>& name) {
              return name ? object_of("range", request.convert(*name), "placeholder", name->text()) : Json();
            }));
}

void rename_symbol(const Request& request, const Reply& reply) {
  if (!can_navigate(request)) return reply(Json());
  const core::SourceOffset cursor = request.cursor();
  // Not the document's, since the target that was picked for it is only one of those that are built.
  const core::UserSettings user = request.settings.shaders;
  request.searches.in_fix_project(
      request.call, &request.document,
      [=, unit = unit_at(request.document.units, cursor),
       name = request.params.at("newName").get<std::string>(), &client = request.client,
       &documents = request.documents,
       &connection = request.connection](core::FixProject& project, const std::stop_token& stop) {
        return [&client, &documents, &connection,
                renamed = rename_at(unit, cursor, name, project, user, stop)] {
          const core::Renaming& renaming = or_refuse(renamed);
          RangeConverter convert{client};
          Json changes = Json::object();
          for (const core::TextEdit& edit : renaming.edits)
            changes[documents.uri_of(edit.range.file->path())].push_back(
                object_of("range", convert(edit.range), "newText", edit.text));
          constexpr int as_information = 3;
          if (!renaming.caution.empty())
            connection.notify("window/showMessage", {{"type", as_information}, {"message", renaming.caution}});
          return object_of("changes", std::move(changes));
        };
      });
}

}  // namespace server
