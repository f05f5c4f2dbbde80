// The files and folders that the name in an `#include` or an `import` can go on with.
#pragma once

#include "core/ide/completion_ranking.hpp"

namespace core {

struct PathCandidates {
  SourceRange typed;  // what has been written of the last name in the path
  std::vector<Candidate> candidates;
};

/// `site` is an include's or an import's.
PathCandidates path_candidates(const Unit& unit, const Cursor& cursor, Site site);

}  // namespace core
