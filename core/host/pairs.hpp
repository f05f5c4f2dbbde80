// Which of a shader's structs have a twin in C++.
#pragma once

#include "core/model/facts.hpp"
#include "core/project/settings.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Fills `facts.host_pairs` from comments, and else from the settings. `source` is how any C++ file is
/// compiled.
void add_host_pairs(const HostSettings& settings, const HostSource& source, const Declarations& declarations,
                    ShaderFacts& facts);

}  // namespace core
