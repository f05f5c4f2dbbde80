#pragma once

#include <span>

#include "core/workspace/unit.hpp"

namespace core {

/// The paths at which a change could make `units` outdated: the files that were read, the places where a file
/// was looked for in vain, and for a missing include the folders in which it may appear under another spelling,
/// which depend on the folders that there are now.
/// What a unit that `rests_on_project` needs besides is in `Workspace::project_inputs`. Safe on any thread.
PathSet inputs_of(std::span<const Unit> units);

}  // namespace core
