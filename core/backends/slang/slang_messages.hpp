#pragma once

#include <string_view>
#include <vector>

#include "core/model/compile.hpp"

namespace core {

/// Reads Slang's tab-separated diagnostics, and the form for people that some of its calls always give.
/// Columns are as Slang counts them, in characters.
std::vector<CompilerMessage> parse_slang_messages(std::string_view log);

}  // namespace core
