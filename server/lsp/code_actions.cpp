#include <algorithm>

#include "core/fixes/layout_fixes.hpp"
#include "core/rules/rule.hpp"
#include "server/lsp/features.hpp"

namespace server {
namespace {

using protocol::Json;

/// Asking for `source` asks for `source.shadelens` too.
bool is_wanted(const Json& context, std::string_view kind) {
  if (!context.contains("only")) return true;
  return std::ranges::any_of(
      context["only"], [kind](const Json& wanted) { return kind.starts_with(wanted.get<std::string>()); });
}

class Actions {
 public:
  Actions(const Documents& documents, const Client& client) : documents_(&documents), client_(&client) {}

  /// One that cannot be done is shown with its reason, where the editor has a way to.
  void add(const core::Fix& fix, std::string_view kind) {
    if (std::ranges::contains(all_, fix.title,
                              [](const Json& action) { return action["title"].get<std::string>(); }))
      return;
    if (!fix.edits && !client_->shows_disabled_actions) return;
    Json action{{"title", fix.title}, {"kind", kind}};
    if (!fix.edits) action["disabled"] = {{"reason", fix.edits.error().message}};
    for (const core::TextEdit& edit : fix.edits.value_or(std::vector<core::TextEdit>{})) {
      action["edit"]["changes"][documents_->uri_of(edit.range.file->path())].push_back(
          {{"range", client_->range_of(edit.range)}, {"newText", edit.text}});
    }
    all_.push_back(std::move(action));
  }

  std::vector<Json> take() { return std::move(all_); }

 private:
  const Documents* documents_;
  const Client* client_;
  std::vector<Json> all_;
};

}  // namespace

Json code_actions(const Request& request) {
  const auto& [document, params, client, settings, documents] = request;
  const Json& context = params.at("context");
  const auto range = params.at("range").get<protocol::Range>();
  if (document.units.empty()) return Json::array();
  const core::SourceFile& file = *document.units.front().file;
  const core::FixContext shaders{document.facts, document.units.front().declarations.get()};

  Actions actions{documents, client};
  for (const core::Finding& finding :
       is_wanted(context, "quickfix") ? core::rules::run_rules(document.facts) : std::vector<core::Finding>{}) {
    const auto make = core::rules::rule_named(finding.rule).value()->fix;
    const std::uint32_t line = finding.range.file->line_of(finding.range.begin) - 1;
    if (make == nullptr || finding.range.file != &file || line < range.start.line || line > range.end.line)
      continue;
    if (const std::optional<core::Fix> fix = make(shaders, finding)) actions.add(*fix, "quickfix");
  }
  // Editors also ask at every move of the cursor. What answers no finding would light their bulb all the time.
  constexpr int automatic = 2;
  if (context.value("triggerKind", 1) == automatic) return actions.take();

  if (is_wanted(context, "refactor.rewrite")) {
    const auto cursor = static_cast<core::SourceOffset>(
        protocol::LineIndex{file.text(), client.encoding}.offset_of(range.start));
    for (const core::Fix& fix : layout_fixes_at(shaders, {&file, cursor, cursor}))
      actions.add(fix, "refactor.rewrite");
  }
  std::vector<Json> all = actions.take();
  if (is_wanted(context, "source.shadelens")) all.append_range(choice_actions(document, documents));
  return all;
}

}  // namespace server
