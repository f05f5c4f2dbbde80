// What libFuzzer and the seeded tests feed with bytes. Each throws if one of its invariants fails.
#pragma once

#include <string_view>

namespace fuzz {

void lexer(std::string_view bytes);
/// For these two, the first byte picks the language and the target.
void preprocessor(std::string_view bytes);
/// Also all else that runs in the server's process on each edit: layouts, hovers and rules.
void parser(std::string_view bytes);
/// The first byte is the size of the pieces in which the rest arrives.
void framing(std::string_view bytes);

}  // namespace fuzz
