// Entries of `host` that pair nothing. A slip in one would otherwise pass for a check.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/model/facts.hpp"
#include "core/project/glob.hpp"

namespace core {

struct IdleSetting {
  Problem problem;
  std::vector<Glob> files;  // of the override that has it; empty when it is for every shader

  [[nodiscard]] bool is_for(std::string_view path) const;
};

/// The keys of `pairs` and the patterns of `sharedHeaders` in a file of settings that none of `shaders` has a
/// use for. That is a fault only if they are all the shaders that the entry is for.
std::vector<IdleSetting> idle_host_settings(const SourceFile& settings,
                                            std::span<const ShaderFacts* const> shaders);

}  // namespace core
