#pragma once

#include <string>
#include <string_view>

namespace core {

/// A 128-bit hash in hexadecimal. It tells texts apart, and is not meant to resist an attacker.
std::string digest_of(std::string_view bytes);

}  // namespace core
