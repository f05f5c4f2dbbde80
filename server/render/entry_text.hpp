// Phrases about an entry point's root signature and its limited memory.
#pragma once

#include <string>
#include <vector>

#include "core/model/facts.hpp"

namespace server {

/// `root parameter 2, CBV(b0), visible to the pixel stage`, for each entry point that binds `resource`.
std::vector<std::string> root_lines(const core::ShaderFacts& shader, const core::Resource& resource);

/// `48 of 48 bytes`, for a buffer that is bound as root constants. Empty for anything else.
std::string root_constants_text(const core::ShaderFacts& shader, const core::Resource& resource);

/// `root signature: 9 of 64 DWORDs`, then `shared memory: 4096 of 32768 bytes` and the like.
std::vector<std::string> size_lines(const core::EntryUse& use);

/// `0: CBV(b0), visible to all stages, 2 DWORDs`, for each parameter and static sampler.
std::vector<std::string> parameter_lines(const core::RootSignature& signature);

}  // namespace server
