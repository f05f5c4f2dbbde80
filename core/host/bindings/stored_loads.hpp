// What was read of one host file, as bytes that a cache can keep.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/host/bindings/loads.hpp"

namespace core::flow {

std::string bytes_of(const std::vector<Load>& loads);

/// `index` must have the texts that the loads were read from. Empty if the bytes are of anything else.
std::optional<std::vector<Load>> loads_from(std::string_view bytes, const HostIndex& index);

}  // namespace core::flow
