#include "server/lsp/symbol_kinds.hpp"

#include <algorithm>
#include <utility>

namespace server {

int symbol_kind(core::DefinitionKind kind, const protocol::Json& value_set) {
  constexpr int lsp_class = 5;
  constexpr int lsp_constant = 14;
  const auto if_listed = [&value_set](int newer, int older) {
    return std::ranges::contains(value_set, protocol::Json(newer)) ? newer : older;
  };
  using enum core::DefinitionKind;
  switch (kind) {
    case name_space: return 3;
    case alias: return lsp_class;
    case method: return 6;
    case field: return 8;
    case enumeration: return 10;
    case interface: return 11;
    case function: return 12;
    case variable: return 13;
    case constant:
    case macro: return lsp_constant;
    case enumerator: return if_listed(22, lsp_constant);
    case structure:
    case block: return if_listed(23, lsp_class);
  }
  std::unreachable();
}

}  // namespace server
