// Writes that lose nothing. Each `path` is as the user wrote it, since errors quote it.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace server::platform {

/// Replaces the file in one step, so that nobody sees half of it and a failure leaves it as it was.
/// It keeps its permissions, and a symbolic link to it stays one. If it cannot be replaced, as on Windows while
/// it is open, it is rewritten in place.
core::Result<void> write_atomically(const std::string& path, std::string_view bytes);

/// Writes over a file that holds `old_bytes`. It stays the same file, with its hard links, owner, mode and
/// access lists, which a replaced one would lose. A failure leaves it as it was. A whole copy of `bytes` is
/// beside it while it is written, in case the process is killed.
core::Result<void> rewrite_in_place(const std::string& path, std::string_view old_bytes,
                                    std::string_view bytes);

}  // namespace server::platform
