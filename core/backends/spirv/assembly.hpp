// From the text of a module to its words, and back.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/base/result.hpp"
#include "core/model/assembly.hpp"

namespace core::spirv {

/// Assembles and validates a `.spvasm` file. Ids that are numbers keep them. The version is that of a
/// `; Version: 1.3` comment, as spirv-dis writes it, or else the latest that the module is valid in.
Assembly assemble(std::string_view text);

/// With friendly names, and without line markers and embedded source. `module` may be in either byte order.
Result<Disassembly> disassemble(std::span<const std::uint32_t> module);

}  // namespace core::spirv
