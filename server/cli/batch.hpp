// Checks the shaders that a command line names, in each variant and on each target. It holds the facts of only
// a few variants at a time, so that memory does not grow with their number.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/host/check.hpp"
#include "core/rules/finding_merger.hpp"
#include "server/cli/arguments.hpp"
#include "server/cli/coverage.hpp"
#include "server/cli/file_selection.hpp"

namespace server {

/// What is left of a run when the facts are gone.
struct Batch {
  FileSelection selection;  // of every shard
  Coverage coverage;
  std::vector<std::string> errors;  // one for each path that could not be checked
  core::rules::FindingMerger merger;
  core::PairHistory pairs;

  /// Ordered by place. This object keeps their ranges alive.
  [[nodiscard]] std::vector<core::Finding> findings(
      core::rules::VariantNames names = core::rules::VariantNames::all) const;
};

/// Takes the next shaders, in the order of the paths, each folder sorted. A variant's targets come together.
using ShaderSink = std::function<void(std::span<const core::ShaderFacts>, const PathNames&)>;

/// With a `sink`, the shaders go there and no rule is run.
Batch check_paths(const Arguments& arguments, const ShaderSink& sink = {});

}  // namespace server
