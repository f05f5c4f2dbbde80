// Pairs a shader's structs with those of the host, where the user has not.
#pragma once

#include "core/host/search/host_index.hpp"
#include "core/model/facts.hpp"

namespace core {

/// Adds to `shader.host_pairs`. It reads no file, and is quick enough for every edit.
void find_twins(ShaderFacts& shader, const HostIndex& index);

}  // namespace core
