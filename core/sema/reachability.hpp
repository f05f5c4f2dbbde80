#pragma once

#include <set>
#include <string>

#include "core/sema/declarations.hpp"

namespace core {

/// What an entry point, or anything that it calls, mentions. A compiler keeps no more than this, and less when
/// it drops dead code.
struct Reach {
  std::set<std::string> variables;  // by qualified name
  std::set<std::size_t> functions;  // among the declarations'
  std::set<std::string> in_lists;   // those of `variables` that an initializer list names
};

Reach reach_of(const Declarations& declarations, const std::string& entry_point);

inline std::set<std::string> reachable_variables(const Declarations& declarations,
                                                 const std::string& entry_point) {
  return reach_of(declarations, entry_point).variables;
}

}  // namespace core
