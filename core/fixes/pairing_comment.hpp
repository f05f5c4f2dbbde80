// The comments by which a user states a pair that was found, or undoes it.
#pragma once

#include <vector>

#include "core/fixes/fix.hpp"
#include "core/syntax/sources.hpp"

namespace core {

/// One fix that writes `// shadelens: host PATH TYPE` above the declaration of a found pair, and one that
/// writes `// shadelens: host none`. They leave every token as it is, so they need no `check_fixes`. Empty when
/// the language takes no edits, or the struct is written nowhere.
std::vector<Fix> pairing_comments(const HostPair& pair, const ShaderFacts& shader, const Sources& sources);

}  // namespace core
