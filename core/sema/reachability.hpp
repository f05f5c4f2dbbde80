#pragma once

#include <set>
#include <string_view>

#include "core/sema/declarations.hpp"

namespace core {

/// What an entry point, or anything that it calls, mentions. A compiler keeps no more than this, and less when
/// it drops dead code.
struct Reach {
  std::set<std::size_t> variables;  // among the declarations'
  std::set<std::size_t> in_lists;   // those of `variables` that an initializer list names
  std::set<std::size_t> functions;  // among the declarations'
  std::set<std::size_t> guessed;    // those of `functions` that only a call with no certain callee leads to
};

Reach reach_of(const Declarations& source, std::string_view entry_point);

}  // namespace core
