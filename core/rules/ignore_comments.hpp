#pragma once

#include "core/model/finding.hpp"

namespace core::rules {

/// Whether `// shadelens: ignore RULE`, on the finding's line or the one above, names its rule.
/// Several rules are separated by commas or spaces, and any other words may follow.
bool is_ignored(const Finding& finding);

}  // namespace core::rules
