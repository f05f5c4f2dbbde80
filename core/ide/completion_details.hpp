// What is shown beside a completion.
#pragma once

#include "core/ide/completion_ranking.hpp"

namespace core {

/// `symbols` is the table that their names were found in.
std::vector<Completion> describe_candidates(std::vector<Candidate> candidates, const Declarations& source,
                                            const SymbolTable& symbols, std::span<const ShaderFacts> facts);

}  // namespace core
