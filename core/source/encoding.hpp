// A text file's bytes are UTF-8, unless they start with the byte order mark of UTF-16.
#pragma once

#include <string>
#include <string_view>

namespace core {

bool is_utf16(std::string_view bytes);

/// In UTF-8, without a byte order mark: editors hide it, so their positions do not count it.
std::string text_of_bytes(std::string_view bytes);

/// `text` in the encoding of `saved`, and with its byte order mark.
std::string bytes_of_text(std::string_view text, std::string_view saved);

}  // namespace core
