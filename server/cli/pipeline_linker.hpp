#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/stages/siblings.hpp"
#include "core/workspace/workspace.hpp"
#include "server/cli/checker_pool.hpp"

namespace server {

/// Checks shaders against the other stages of their pipelines, which it has checked if they are not at hand.
/// What is wrong with those alone is not this run's to report.
class PipelineLinker {
 public:
  /// `selected` are the files of the whole run, in every shard.
  PipelineLinker(const Arguments& arguments, core::Workspace& workspace, CheckerPool& pool,
                 const std::vector<core::Path>& selected)
      : arguments_(&arguments), workspace_(&workspace), pool_(&pool), selected_(std::from_range, selected) {}

  /// The targets of one variant of a file are next to each other. Gives the paths of the shaders whose other
  /// stages could not all be compiled.
  std::set<core::Path> link(std::span<core::ShaderFacts> shaders);

 private:
  using Shaders = std::vector<core::ShaderFacts>;

  std::vector<Job> counterparts(const core::Path& path, const std::string& variant);
  void provide(const std::set<Job>& wanted, std::span<const core::ShaderFacts> at_hand);

  const Arguments* arguments_;
  core::Workspace* workspace_;
  CheckerPool* pool_;
  std::set<core::Path> selected_;
  core::Siblings siblings_;
  std::map<core::Path, core::Variants> variants_;  // by path
  std::map<Job, Shaders> neighbours_;              // those that the last call needed
};

}  // namespace server
