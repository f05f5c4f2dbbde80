// What a run has really checked, which its findings alone do not tell.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/model/facts.hpp"

namespace server {

/// Of one shader, over all of its variants and targets in the run.
struct ShaderCoverage {
  std::set<core::Path> files;  // that were read for it
  std::set<std::string_view> rules_off;
  bool is_whole = true;  // it has an entry point of its own, so it is no header
  bool is_compiled = true;
  bool has_errors = false;
  bool lacks_include = false;
  bool is_limited = false;  // a check was left out, for another reason than an error in it

  void add(const core::ShaderFacts& shader);
};

using Coverage = std::map<core::Path, ShaderCoverage>;  // by the shader's path

}  // namespace server
