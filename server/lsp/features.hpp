// The answers to requests. Each throws Json::exception if its parameters have the wrong shape.
#pragma once

#include "server/lsp/client.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/range_converter.hpp"
#include "server/lsp/searches.hpp"

namespace server {

/// A request about an open document.
struct Request {
  const protocol::Call& call;
  const Document& document;
  const protocol::Json& params;
  const Client& client;
  const EditorSettings& settings;
  Documents& documents;
  Searches& searches;
  protocol::Connection& connection;
  mutable RangeConverter convert{client};

  /// Of the parameter `position`. The document must have units.
  [[nodiscard]] core::SourceOffset cursor() const {
    const protocol::LineIndex lines{document.units.front().file->text(), client.encoding};
    return static_cast<core::SourceOffset>(lines.offset_of(params.at("position").get<protocol::Position>()));
  }

  /// Null for what nobody wrote.
  [[nodiscard]] protocol::Json location_of(const core::SourceRange& range) const {
    if (!range) return nullptr;
    return {{"uri", documents.uri_of(range.file->path())}, {"range", convert(range)}};
  }
};

using Reply = std::function<void(core::Result<protocol::Json>)>;

protocol::Json hover(const Request& request);
bool hovers_resource(const Request& request);
protocol::Json inlay_hints(const Document& document, const std::vector<Hint>& hints,
                           const protocol::Json& params, const Client& client);

protocol::Json code_lenses(const Document& document, const Client& client);
/// It replies later, when the compiler has.
void show_ir(const Request& request, Reply reply);
/// It replies at once if there is nothing to search for, and else leaves that to `request.searches`.
void code_actions(const Request& request, const Reply& reply);
void resolve_code_action(const Request& request, const Reply& reply);
/// For a client that takes no action literals. Its argument is the parameters of workspace/applyEdit.
inline constexpr std::string_view apply_fix_command = "shadelens.applyFix";
bool applies_fixes_by_command(const Client& client);
/// The buffers as C++ or Rust, for the first target that is shown.
void export_structs(const Request& request, const Reply& reply);

// What the editors' own views show. docs/editors.md describes each answer.
protocol::Json layout_view(const Request& request);
protocol::Json bindings_view(const Request& request);
protocol::Json status_of(const Document& document, const EditorSettings& settings);
protocol::Json variant_names(const Request& request);

/// Each takes the document's URI and the choice. An empty choice goes back to the default.
inline constexpr std::string_view select_target_command = "shadelens.selectTarget";
inline constexpr std::string_view select_variant_command = "shadelens.selectVariant";
inline constexpr std::string_view select_context_command = "shadelens.selectContext";
// Code actions, one for each choice but the present one.
std::vector<protocol::Json> variant_actions(const Document& document);
/// For a unit that borrows its context. It reads the shaders that may include it, so it is for another thread.
std::vector<protocol::Json> context_actions(const std::string& uri, const core::Unit& unit,
                                            core::Workspace& workspace, const core::UserSettings& user,
                                            const std::stop_token& stop);
core::Result<void> execute_choice(const protocol::Json& params, Documents& documents);

}  // namespace server
