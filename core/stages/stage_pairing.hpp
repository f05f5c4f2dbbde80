// Which files an application may link with a shader. A check of pipelines must be sure of a pair, so that it
// gives no false error. A fix must think of every pair that could be.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "core/stages/namesakes.hpp"

namespace core {

struct OtherStages {
  PathSet certain;   // the settings or the files' names say so
  PathSet possible;  // those too
};

class StagePairing {
 public:
  StagePairing() = default;
  explicit StagePairing(const PathSet& shaders);

  /// A stage that has no namesake may go with any other in its folder. If that leaves it alone, it may go with
  /// a namesake anywhere, or with any that has none either.
  [[nodiscard]] OtherStages of(const ShaderFacts& shader) const;

 private:
  std::map<Path, NamesakesByStem> by_folder_;
};

/// Whether an entry point of each could be in one pipeline.
bool are_other_stages(const std::vector<EntryPoint>& these, const std::vector<EntryPoint>& those);

}  // namespace core
