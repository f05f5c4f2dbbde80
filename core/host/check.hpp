// From pairs to what must be read, and from what was read to a verdict on each pair.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/model/facts.hpp"
#include "core/source/file_store.hpp"

namespace core {

using HostResults = std::map<HostSource, std::shared_ptr<const HostResult>>;

/// One for each C++ file, however many shaders and pairs name it.
std::vector<HostRequest> host_requests(std::span<const ShaderFacts> shaders);

/// Settles each pair that `results` answer for, and adds the mismatches. `files` gives the C++ that they point
/// to.
void check_host_pairs(std::span<ShaderFacts> shaders, const HostResults& results, FileStore& files);

}  // namespace core
