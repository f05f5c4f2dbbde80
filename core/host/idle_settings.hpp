// Entries of `host` that pair nothing. A slip in one would otherwise pass for a check.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/facts.hpp"
#include "core/source/glob.hpp"

namespace core {

/// What a shader offers to be paired, in any of its variants.
struct HostOffer {
  std::set<std::string> names;  // of its buffers of structs, and of those structs
  std::set<FileRef> files;
  bool lacks_include = false;  // so that it may have any buffer

  void add(const ShaderFacts& shader);
};
using HostOffers = std::map<Path, HostOffer>;  // by the shader's path

struct IdleSetting {
  Problem problem;
  std::vector<Glob> files;  // of the override that has it; empty when it is for every shader

  [[nodiscard]] bool is_for(const Path& path) const;
};

/// The keys of `pairs` and the patterns of `sharedHeaders` in a file of settings that none of `shaders` has a
/// use for. That is a fault only if they are all the shaders that the entry is for.
std::vector<IdleSetting> idle_host_settings(const SourceFile& settings, const HostOffers& shaders);

}  // namespace core
