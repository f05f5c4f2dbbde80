// Directives that a C preprocessor rejects.
#pragma once

#include <optional>

#include "core/model/finding.hpp"
#include "core/syntax/token.hpp"

namespace core {

/// `line` starts with `#`, and is in a branch that is reached. An `#error` counts too.
std::optional<Problem> malformed_directive(Tokens line);

/// Whether the condition of an `#if`, with its macros and `defined` replaced, cannot be an expression.
bool is_malformed_condition(Tokens condition);

}  // namespace core
