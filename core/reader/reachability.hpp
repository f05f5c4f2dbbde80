#pragma once

#include <set>
#include <string>

#include "core/reader/declarations.hpp"

namespace core {

/// The qualified names of the variables that `entry_point`, or anything that it calls, mentions.
/// A compiler keeps no more than these, and fewer when it drops dead code.
std::set<std::string> reachable_variables(const Declarations& declarations, const std::string& entry_point);

}  // namespace core
