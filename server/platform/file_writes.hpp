// The steps of atomic_write.cpp. posix/ and windows/ implement them.
#pragma once

#include <string_view>
#include <system_error>

#include "core/base/path.hpp"

namespace server::platform {

bool is_read_only(const core::Path& file);
std::error_code copy_permissions(const core::Path& from, const core::Path& to);
std::error_code create_file(const core::Path& file, std::string_view bytes);

// On Windows these wait a second for another program, such as a virus scanner, to let go of `file`.

/// It does not truncate first, so the old bytes keep their room on a full disk.
std::error_code overwrite(const core::Path& file, std::string_view bytes);
std::error_code rename_over(const core::Path& draft, const core::Path& file);

}  // namespace server::platform
