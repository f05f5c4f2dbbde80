// An edit never changes meaning. This is the one check of that, for `lint --fix` and for the code actions.
#pragma once

#include <span>

#include "core/fixes/fix.hpp"

namespace core {

/// Holds `fixes`, which were made from `context`, against the whole project. Each that could change or break
/// anything besides what its title says loses its edits, and gets the reason. No compiler is asked.
void check_fixes(std::span<Fix> fixes, const FixContext& context, FaultFinder faults_in);

}  // namespace core
