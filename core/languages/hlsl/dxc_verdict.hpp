#pragma once

#include <vector>

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

bool names_vulkan_scope(Tokens tokens);

/// `problems`, one for each of DXC's `messages`, with what each is about and without those that a rule judges.
std::vector<Problem> with_dxc_faults(const std::vector<CompilerMessage>& messages,
                                     std::vector<Problem> problems, const Declarations& declarations);

}  // namespace core
