#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace core {

/// Absolute, with symbolic links resolved, so that each file has one spelling.
std::string canonical_path(const std::string& path);

/// The file or folder that Windows would open for `written` in `folder`: backslashes separate, and letter
/// case is ignored unless that is all that tells two entries apart. Canonical; empty when there is none.
std::optional<std::string> existing_path(const std::string& folder, std::string_view written);
/// As `existing_path`, or else where it would be.
std::string resolved_path(const std::string& folder, std::string_view written);
std::string with_forward_slashes(std::string_view written);

// These take canonical paths, and do not touch the disk.

/// The root is its own parent.
std::string parent_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
std::string child_of(std::string_view folder, std::string_view name);
/// The part of `path` below `folder`, if it is there.
std::optional<std::string_view> path_within(std::string_view folder, std::string_view path);
/// From `folder` to `path`, with `..` where it is needed.
std::string relative_path(const std::string& folder, const std::string& path);
/// How many folders, from the root down, two paths share.
std::size_t shared_depth(std::string_view path, std::string_view other);

}  // namespace core
