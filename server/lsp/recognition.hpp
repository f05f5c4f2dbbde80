// shadelens/recognize: whether a file that the editor takes for something else is a shader, or a part of one.
#pragma once

#include "server/lsp/searches.hpp"

namespace server {

/// The file need not be open. It replies exactly once, maybe by way of a search; or it throws before it has.
void recognize(const protocol::Call& call, protocol::Connection& connection, const Documents& documents,
               Searches& searches, const core::UserSettings& user);

}  // namespace server
