// Which shaders may read a file that has changed, so that no other is compiled. It goes by the names in the
// text of both versions, in every branch and under every include path, so it may find too many.
#pragma once

#include "core/workspace/workspace.hpp"
#include "server/cli/diff_base.hpp"

namespace server {

struct ShaderInputs {
  core::PathSet suspects;  // the files whose own text, includes or settings may have changed
  core::PathSet untraced;  // those that come to an include that a macro names
  core::PathSet included;  // by one of the shaders, directly or not
};

/// Loads into `base` all that `shaders` may read. Afterwards `before` shows it as it was.
core::Result<ShaderInputs> trace_inputs(const core::PathSet& shaders, const core::UserSettings& user,
                                        BaseFiles& base, core::Workspace& before, core::Workspace& after);

}  // namespace server
