#pragma once

#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "server/cli/arguments.hpp"
#include "server/render/report.hpp"

namespace server {

/// The shaders that a command line names, checked in each variant and on each target.
struct Batch {
  std::vector<core::ShaderFacts> shaders;  // in the order of the paths, each folder sorted
  std::size_t file_count = 0;
  PathNames paths;
  std::vector<std::string> errors;  // one for each path that could not be checked
};

Batch check_paths(const Arguments& arguments);

}  // namespace server
