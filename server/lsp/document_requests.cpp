#include "server/lsp/document_requests.hpp"

#include <ranges>

#include "core/model/language_table.hpp"
#include "server/lsp/reading.hpp"
#include "server/lsp/replies.hpp"

namespace server {

using protocol::Call;
using protocol::ErrorCode;
using protocol::Json;

std::string uri_in(const Call& call) {
  const Json& params = call.method == resolve_method ? call.params.at("data") : call.params;
  return params.at("textDocument").at("uri").get<std::string>();
}

void DocumentRequests::handle(const Call& call) {
  const std::string uri = uri_in(call);
  if (documents_->differs(uri)) {
    // These are asked for under every URI after each refresh, so to follow them would never end.
    if ((call.method == hints_method && client_->refreshes_hints) ||
        (call.method == lenses_method && client_->refreshes_lenses))
      return connection_->reply_error(
          *call.id, {ErrorCode::content_modified, "the file has another text under another URI"});
    leave_text(uri);
    documents_->use(uri);
    refresh_hints();
  }
  // The index looks at the disk now, so the document that it is held against has to as well.
  if (call.method == references_method) documents_->suspect(documents_->path_of(uri));
  const Document* document = documents_->current(uri);
  if (document == nullptr)
    return connection_->reply_error(*call.id, {ErrorCode::invalid_params, fmt::format("{} is not open", uri)});
  if (must_wait(call, *document)) return waiting_[document->path].push_back(call);
  answer(call, *document);
}

void DocumentRequests::cancel(const Json& id) {
  for (std::vector<Call>& calls : waiting_ | std::views::values) {
    if (std::erase_if(calls, [&id](const Call& call) { return *call.id == id; }) > 0)
      reply_cancelled(*connection_, id);
  }
  searches_->cancel(id);
}

void DocumentRequests::answer_all() {
  // A search that is handled again may come to wait, and a request that has waited may start a search.
  searches_->finish_all();
  while (!waiting_.empty()) answer_waiting(waiting_.begin()->first);
  searches_->finish_all();
}

void DocumentRequests::leave_text(const std::string& uri) {
  const core::Path path = documents_->path_of(uri);
  answer_waiting(path);
  searches_->restart_all();
  // The client asks for new ones by itself.
  shown_hints_.erase(path);
  shown_lenses_.erase(path);
  shown_names_.erase(path);
}

void DocumentRequests::on_facts(const Document& document) {
  auto calls = waiting_.extract(document.path);
  for (const Call& call : calls ? calls.mapped() : std::vector<Call>{}) {
    guarded(*connection_, call, [&] {
      must_wait(call, document) ? waiting_[document.path].push_back(call) : answer(call, document);
    });
  }
  const auto lenses = shown_lenses_.find(document.path);
  const bool lenses_changed =
      document.is_checked && lenses != shown_lenses_.end() && lenses->second != code_lenses(document, *client_);
  if (lenses_changed && client_->refreshes_lenses) connection_->request("workspace/codeLens/refresh");
  const auto shown = shown_hints_.find(document.path);
  if (shown != shown_hints_.end() &&
      shown->second != hints_for(documents_->for_layouts(document.path).facts, settings_->hints))
    refresh_hints();
  refresh_names(document);
}

/// An include, a setting or a variant can change what the names of an unchanged text mean.
void DocumentRequests::refresh_names(const Document& document) {
  const auto shown = shown_names_.find(document.path);
  if (shown == shown_names_.end() || document.units.empty() ||
      shown->second.lock() == document.units.front().declarations)
    return;
  shown_names_.erase(shown);
  if (client_->supports("/workspace/semanticTokens/refreshSupport"))
    connection_->request("workspace/semanticTokens/refresh");
  if (settings_->hints.parameters) refresh_hints();
}

void DocumentRequests::refresh_hints() {
  if (client_->refreshes_hints) connection_->request("workspace/inlayHint/refresh");
}

Request DocumentRequests::request_of(const Call& call, const Document& document) const {
  return {call, document, call.params, *client_, *settings_, *documents_, *searches_, *connection_};
}

const Document& DocumentRequests::document_for(const Call& call, const core::Path& path) {
  return route_of(call.method)->needs == Needs::declarations ? documents_->for_layouts(path)
                                                             : documents_->by_path().at(path);
}

bool DocumentRequests::must_wait(const Call& call, const Document& open) {
  const Document& document = document_for(call, open.path);
  if (!route_of(call.method)->must_wait_for(document)) return false;
  if (call.method != hints_method && call.method != hover_method) return true;
  // Nobody will ask again for hints, unless the client can be told to.
  if (call.method == hints_method && !client_->refreshes_hints) return true;
  if (documents_->is_held_up(document)) return false;
  if (call.method == hover_method && hovers_ordinary_name(request_of(call, document))) return false;
  // The first hints are the reader's, while the compiler starts. Later ones wait, or its slots would blink.
  if (core::info_of(document.facts.front().language).toolchain.lists_resources)
    return call.method == hover_method || document.has_been_compiled ||
           !document.units.front().toolchain().has_reader;
  // The reader knows every offset, so only a slot can be worth the wait.
  return call.method == hover_method && hovers_resource(request_of(call, document));
}

void DocumentRequests::answer(const Call& call, const Document& open) {
  documents_->use(uri_in(call));  // so that edits and places are given under the URI that asks
  const Document& document = document_for(call, open.path);
  const bool shows_names = call.method.starts_with("textDocument/semanticTokens/") ||
                           (call.method == hints_method && settings_->hints.parameters);
  if (shows_names && !open.units.empty()) shown_names_[open.path] = open.units.front().declarations;
  if (call.method == lenses_method)
    return connection_->reply(*call.id, shown_lenses_[document.path] = code_lenses(document, *client_));
  if (call.method == hints_method) {
    const std::vector<Hint>& hints = shown_hints_[document.path] = hints_for(document.facts, settings_->hints);
    return connection_->reply(
        *call.id,
        inlay_hints(document, with_parameter_hints(hints, request_of(call, document)), call.params, *client_));
  }
  route_of(call.method)->answer(request_of(call, document), [this, id = *call.id](core::Result<Json> result) {
    result ? connection_->reply(id, std::move(*result))
           : connection_->reply_error(id, {ErrorCode::request_failed, result.error().message});
  });
}

void DocumentRequests::answer_waiting(const core::Path& path) {
  const auto calls = waiting_.extract(path);
  if (!calls) return;
  for (const Call& call : calls.mapped())
    guarded(*connection_, call, [&] { answer(call, documents_->by_path().at(calls.key())); });
}

}  // namespace server
