#pragma once

#include <map>
#include <span>
#include <string>

#include "core/host/idle_settings.hpp"
#include "core/workspace/workspace.hpp"
#include "server/cli/arguments.hpp"

namespace server {

/// Reports the entries of `host` in a file of settings that pair nothing, once it has seen the last shader that
/// the file is for.
class IdleSettingsCheck {
 public:
  IdleSettingsCheck(const Arguments& arguments, core::Workspace& workspace, std::span<const core::Path> files);

  /// `unfinished` are the files of the run that have variants still to come.
  void check(std::span<core::ShaderFacts> shaders, std::span<const core::Path> unfinished);

 private:
  std::vector<core::Problem> problems_of(const core::SourceFile& settings, const core::HostOffers& offers);

  const Arguments* arguments_;
  core::Workspace* workspace_;
  std::map<core::Path, core::FileRef> settings_;  // by the shader's path; empty when the run sees too little
  std::map<core::FileRef, core::HostOffers> offers_;  // by settings
};

}  // namespace server
