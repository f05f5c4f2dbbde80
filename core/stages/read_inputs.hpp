// Which of a stage's inputs its code reads. One that is only declared needs no output to match it.
#pragma once

#include <span>
#include <string_view>

#include "core/model/stage_interface.hpp"
#include "core/sema/declarations.hpp"

namespace core {

void mark_read_inputs(std::span<Varying> inputs, const Declarations& source, std::string_view entry_point);

}  // namespace core
