#pragma once

#include "core/model/facts.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Sets the ranges of `traced`. SPIR-V gives only lines, so the rest is found among the tokens there.
void place_access(TracedAccess& traced, const ShaderFacts& facts, const Declarations& source);

/// The tokens on one line, as written. None if the file was not read.
Tokens tokens_on_line(const Declarations& source, const Path& path, std::uint32_t line);

}  // namespace core
