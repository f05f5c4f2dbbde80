// Most of a program's structs hold handles and containers, and no buffer is filled with one of those. Private
// to core/host/search.
#pragma once

#include <span>
#include <vector>

#include "core/host/search/host_index.hpp"

namespace core {

/// The structs that could be copied to a GPU, going by the names of their members' types.
std::vector<IndexedStruct> plain_data_structs(std::span<const HostFile* const> files);

}  // namespace core
