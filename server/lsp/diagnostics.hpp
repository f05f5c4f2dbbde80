#pragma once

#include <map>
#include <string>

#include "server/lsp/client.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/range_converter.hpp"

namespace server {

/// Pushes diagnostics. A publish replaces a file's whole set, and an included file gets some from each
/// document that includes it, so this remembers who contributed what.
class DiagnosticsPublisher {
 public:
  DiagnosticsPublisher(protocol::Connection& connection, const Documents& documents, const Client& client)
      : connection_(&connection), documents_(&documents), client_(&client) {}

  void update(const Document& document);
  /// For a shader that is not open, of which only the host's side is shown.
  void update_closed(const core::Path& path, std::span<const core::ShaderFacts> facts);
  /// Sends a file's set again, under the URI that it has now.
  void publish(const core::Path& path);
  /// After `uri` was closed.
  void withdraw(const core::Path& path, const std::string& uri);

 private:
  using ByFile = std::map<core::Path, std::vector<protocol::Json>>;

  [[nodiscard]] ByFile diagnostics_of(const Document& document) const;
  void relate(protocol::Json& diagnostic, const core::Related& other, RangeConverter& convert) const;
  void add_host_side(const core::Finding& finding, RangeConverter& convert, ByFile& by_file) const;

  void replace(const core::Path& path, ByFile diagnostics);

  protocol::Connection* connection_;
  const Documents* documents_;
  const Client* client_;
  std::map<core::Path, ByFile> by_document_;
  std::map<core::Path, std::vector<std::string>> shown_under_;  // the URIs last published to, by path
};

}  // namespace server
