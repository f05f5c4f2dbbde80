// Which target and variant of a file is shown, and which file an include-only one is read as part of.
#include <fmt/format.h>

#include "core/base/suggestion.hpp"
#include "server/lsp/features.hpp"

namespace server {
namespace {

using protocol::Json;

Json action(const std::string& title, std::string_view command, const std::string& uri,
            const std::string& choice) {
  return {{"title", title},
          {"kind", "source.shadelens"},
          {"command", {{"title", title}, {"command", command}, {"arguments", Json::array({uri, choice})}}}};
}

}  // namespace

std::vector<Json> variant_actions(const Document& document) {
  std::vector<Json> actions;
  const core::Unit& unit = document.units.front();
  for (const core::Variant& variant : *unit.configuration->variants) {
    if (variant.name != unit.variant)
      actions.push_back(action(fmt::format("Show variant {}", variant.name), select_variant_command,
                               document.uri, variant.name));
  }
  return actions;
}

std::vector<Json> context_actions(const std::string& uri, const core::Unit& unit, core::Workspace& workspace,
                                  const core::UserSettings& user, const std::stop_token& stop) {
  std::vector<Json> actions;
  workspace.refresh_projects();
  const core::Path& path = unit.file->path();
  // A whole shader has a context only because the user came from one that includes it.
  if (const auto alone = workspace.read(path, user);
      alone && !may_be_included(alone->front()) && !alone->front().borrows_context())
    actions.push_back(action("Read as a shader of its own", select_context_command, uri, path.text()));
  for (const core::Path& context : workspace.contexts_of(path, user, stop)) {
    if (context == unit.declarations->main_file()->path()) continue;
    actions.push_back(action(fmt::format("Read as part of {}", context.relative_to(unit.configuration->root)),
                             select_context_command, uri, context.text()));
  }
  return actions;
}

Json variant_names(const Request& request) {
  Json names = Json::array();
  if (request.document.units.empty()) return names;
  for (const core::Variant& variant : *request.document.units.front().configuration->variants)
    names.push_back(variant.name);
  return names;
}

core::Result<void> execute_choice(const Json& params, Documents& documents) {
  const auto command = params.at("command").get<std::string>();
  const auto uri = params.at("arguments").at(0).get<std::string>();
  const auto chosen = params.at("arguments").at(1).get<std::string>();
  const Document* document = documents.current(uri);
  if (document == nullptr) return core::fail("{} is not open: open it first", uri);
  Choices choices = documents.choices_for(document->path);
  if (command == select_context_command) {
    choices.context = chosen.empty() ? core::Path{} : core::Path::canonical(chosen);
  } else if (command == select_target_command) {
    choices.target = core::from_name<core::Target>(chosen);
    if (!chosen.empty() && !choices.target)
      return core::fail("{}", core::not_one_of(chosen, "a target", core::enum_names<core::Target>));
  } else if (command == select_variant_command) {
    const core::Variant* variant =
        document->units.empty() ? nullptr : document->units.front().configuration->variant(chosen);
    if (!chosen.empty() && (variant == nullptr || variant->name != chosen))
      return core::fail(
          "{} has no variant '{}': pick one that its shadelens.json or a compile command gives it",
          document->path.name(), chosen);
    choices.variant = chosen;
  } else {
    return core::fail("{}", core::not_one_of(command, "a command of shadelens",
                                             std::array{select_target_command, select_variant_command,
                                                        select_context_command}));
  }
  documents.choose(uri, std::move(choices));
  return {};
}

}  // namespace server
