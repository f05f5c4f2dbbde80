#pragma once

#include <optional>

#include "server/lsp/documents.hpp"

namespace server {

/// A `%name` in SPIR-V text.
struct IdOccurrence {
  core::SourceRange range;
  core::SourceRange definition;
  std::vector<core::SourceRange> uses;
};

/// Empty in any other language.
std::optional<IdOccurrence> id_at(const Document& document, core::SourceOffset cursor);

}  // namespace server
