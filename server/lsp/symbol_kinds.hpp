#pragma once

#include "core/ide/outline.hpp"
#include "protocol/json_rpc.hpp"

namespace server {

/// LSP's SymbolKind. One that came after the protocol's first version is given only if it is in `value_set`,
/// the client's `symbolKind.valueSet`.
int symbol_kind(core::DefinitionKind kind, const protocol::Json& value_set);

}  // namespace server
