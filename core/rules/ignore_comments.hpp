#pragma once

#include "core/model/finding.hpp"

namespace core::rules {

/// Whether `// shadelens: ignore RULE`, on the finding's line or the one above, names its rule.
/// Several rules are separated by commas or spaces, and any other words may follow.
bool is_ignored(const Finding& finding);

/// What is left of a finding that is silenced. Some stop the rest of their file from being checked, and silence
/// about that would be taken for a pass.
std::optional<Finding> remainder_of(Finding silenced);

}  // namespace core::rules
