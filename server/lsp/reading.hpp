// What helps to read code. Like navigation.hpp's, these need `can_navigate`.
#pragma once

#include "server/lsp/features.hpp"

namespace server {

protocol::Json reading_capabilities(const Client& client);
/// Null for a client that takes none.
protocol::Json semantic_tokens_capability(const Client& client);

protocol::Json signature_help(const Request& request);
protocol::Json semantic_tokens(const Request& request);
protocol::Json type_definition(const Request& request);
protocol::Json selection_ranges(const Request& request);

/// Of the parameter `range`, or the whole file without one. The document must have units.
core::TextSpan span_asked_for(const Request& request);

/// Whether the reader has all that a hover here can say, so that no compiler is worth waiting for.
bool hovers_ordinary_name(const Request& request);

/// `hints`, and the names of parameters if the settings ask for them.
std::vector<Hint> with_parameter_hints(std::vector<Hint> hints, const Request& request);

}  // namespace server
