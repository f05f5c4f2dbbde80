#pragma once

#include <string>
#include <vector>

#include "core/diff/changes.hpp"

namespace server {

/// A line for each change, which starts with `+`, `-` or `~`. Neighbours that only moved share a line.
std::vector<std::string> member_change_lines(const core::LayoutChange& change);

/// `size 32 -> 48`, or `size 32` when it is as it was. Empty when neither version has one.
std::string size_change_text(const core::LayoutChange& change);

}  // namespace server
