#pragma once

#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace server {

/// Replaces the file in one step, so that nobody sees half of it and a failure leaves it as it was.
/// It keeps its permissions, and a symbolic link to it stays one.
core::Result<void> write_atomically(const std::string& path, std::string_view bytes);

}  // namespace server
