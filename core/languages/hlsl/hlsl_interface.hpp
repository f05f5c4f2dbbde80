#pragma once

#include <cstdint>

#include "core/model/stage_interface.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Where a compiler puts an entry point's result among its outputs.
enum class ResultOrder : std::uint8_t { first, last };

/// From the parameters and the result of an entry point.
StageInterface hlsl_interface_of(const Declarations& source, const EntryPoint& entry, Target target,
                                 ResultOrder order);

}  // namespace core
