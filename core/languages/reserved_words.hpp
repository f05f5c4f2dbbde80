#pragma once

#include <string_view>

#include "core/syntax/grammar.hpp"

namespace core {

/// Whether a compiler may refuse `word` as a name, or take it for something else. The names of built-in types
/// and functions are the Dialect's to tell.
bool is_reserved_word(std::string_view word, const Grammar& grammar);

}  // namespace core
