#include "server/lsp/refactoring.hpp"

namespace server {

protocol::Json refactoring_capabilities(const Client& client) {
  const bool prepares = client.capability("/textDocument/rename/prepareSupport") == true;
  return {{"renameProvider", prepares ? protocol::Json{{"prepareProvider", true}} : protocol::Json(true)},
          {"documentFormattingProvider", true},
          {"documentRangeFormattingProvider", true},
          {"callHierarchyProvider", true}};
}

}  // namespace server
