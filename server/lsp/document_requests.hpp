#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/lsp/routes.hpp"

namespace server {

/// Of the document that a message is about.
std::string uri_in(const protocol::Call& call);

/// Answers the requests that have a Route, each as soon as its document is ready for it, and tells the client
/// when hints or lenses that it shows have changed. For use on the event loop's thread.
class DocumentRequests {
 public:
  DocumentRequests(protocol::Connection& connection, const Client& client, const EditorSettings& settings,
                   Documents& documents, Searches& searches)
      : connection_(&connection),
        client_(&client),
        settings_(&settings),
        documents_(&documents),
        searches_(&searches) {}

  /// It replies exactly once, maybe later; or it throws before it has.
  void handle(const protocol::Call& call);
  void cancel(const protocol::Json& id);
  /// With what is known now. It blocks until the searches have ended.
  void answer_all();

  /// Call it before a text is replaced, so that requests about that one are answered from it.
  void leave_text(const std::string& uri);
  void on_facts(const Document& document);

  void refresh_hints();
  [[nodiscard]] bool has_shown_hints() const { return !shown_hints_.empty(); }

 private:
  [[nodiscard]] Request request_of(const protocol::Call& call, const Document& document) const;
  const Document& document_for(const protocol::Call& call, const core::Path& path);
  bool must_wait(const protocol::Call& call, const Document& open);
  void answer(const protocol::Call& call, const Document& open);
  void refresh_names(const Document& document);
  void answer_waiting(const core::Path& path);

  protocol::Connection* connection_;
  const Client* client_;
  const EditorSettings* settings_;
  Documents* documents_;
  Searches* searches_;
  std::map<core::Path, std::vector<protocol::Call>> waiting_;  // for the compiler
  std::map<core::Path, std::vector<Hint>> shown_hints_;        // as last sent
  std::map<core::Path, protocol::Json> shown_lenses_;
  /// The reading that semantic tokens, or the names of parameters, were last sent from.
  std::map<core::Path, std::weak_ptr<const core::Declarations>> shown_names_;
};

}  // namespace server
