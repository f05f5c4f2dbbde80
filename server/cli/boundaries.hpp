// The checks that need more than one shader: against the C++, and against the other stages.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "server/cli/arguments.hpp"

namespace server {

/// Checks files in each variant and on each target.
using CheckFiles = std::function<std::vector<core::ShaderFacts>(const std::vector<std::string>&)>;

/// Each file's `shaders` are next to each other. `selected` are the files of the whole run, in every shard.
void link_pipelines(std::vector<core::ShaderFacts>& shaders, const std::vector<std::string>& selected,
                    const Arguments& arguments, const CheckFiles& check_files);

void check_against_hosts(std::vector<core::ShaderFacts>& shaders, const Arguments& arguments);

}  // namespace server
