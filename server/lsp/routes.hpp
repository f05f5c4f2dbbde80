// Which function answers each request about an open document, and what it has to wait for.
#pragma once

#include <functional>
#include <string_view>

#include "server/lsp/features.hpp"

namespace server {

enum class Needs : std::uint8_t {
  text,          // the reader's answer is enough
  names,         // the same, but the ids of SPIR-V text come from the assembler
  declarations,  // every offset and slot, some of which only a compiler knows
  checks,        // the compiler's diagnostics and code for this very text
};

struct Route {
  Needs needs = Needs::text;
  /// It replies exactly once, maybe later or by way of a search; or it throws before it has.
  std::function<void(const Request&, Reply)> answer;

  [[nodiscard]] bool must_wait_for(const Document& document) const;
};

inline constexpr std::string_view hover_method = "textDocument/hover";
inline constexpr std::string_view references_method = "textDocument/references";
/// Its document is named in the `data` of its action.
inline constexpr std::string_view resolve_method = "codeAction/resolve";
/// The session remembers what it answered to these two, to tell the client when that changes.
inline constexpr std::string_view hints_method = "textDocument/inlayHint";
inline constexpr std::string_view lenses_method = "textDocument/codeLens";

/// Null for a method that is not about an open document, or not supported.
const Route* route_of(std::string_view method);

protocol::Json capabilities(const Client& client, const EditorSettings& settings);

}  // namespace server
