#pragma once

#include <string>
#include <vector>

#include "core/workspace/workspace.hpp"
#include "server/cli/arguments.hpp"
#include "server/render/report.hpp"

namespace server {

/// The files that a command line names, each once.
struct FileSelection {
  std::vector<core::Path> files;  // in the order of the paths, each folder sorted
  PathNames names;
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
  SkippedKinds skipped;
};

FileSelection select_files(const Arguments& arguments, core::Workspace& workspace);

}  // namespace server
