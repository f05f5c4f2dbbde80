// Folders that other processes must keep out of.
#pragma once

#include <memory>
#include <string_view>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace server::platform {

core::Result<core::Path> temporary_folder();
/// A new folder in `parent` that only we can enter, whose name starts with `prefix`.
core::Result<core::Path> make_private_folder(const core::Path& parent, std::string_view prefix);

/// Waits until no other process has locked `folder`, and holds it for as long as the result lives.
core::Result<std::shared_ptr<void>> lock_folder(const core::Path& folder);

}  // namespace server::platform
