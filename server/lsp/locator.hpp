#pragma once

#include <map>

#include "server/lsp/client.hpp"
#include "server/lsp/documents.hpp"

namespace server {

/// Converts many ranges for one answer, indexing each file's lines once.
class Locator {
 public:
  Locator(const Client& client, const Documents& documents) : client_(&client), documents_(&documents) {}

  protocol::Range range_of(const core::SourceRange& range) {
    const protocol::LineIndex& lines =
        lines_.try_emplace(range.file, range.file->text(), client_->encoding).first->second;
    return {lines.position_of(range.begin), lines.position_of(range.end)};
  }

  /// Null for what nobody wrote.
  protocol::Json location_of(const core::SourceRange& range) {
    if (!range) return nullptr;
    return {{"uri", documents_->uri_of(range.file->path())}, {"range", range_of(range)}};
  }

 private:
  const Client* client_;
  const Documents* documents_;
  std::map<const core::SourceFile*, protocol::LineIndex> lines_;
};

}  // namespace server
