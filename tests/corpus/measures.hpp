// What `./dev corpus` can measure. Each prints its own report.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "server/cli/batch.hpp"

namespace corpus {

/// How many files have no error, no warning, and every offset and slot.
void measure_coverage(std::span<const core::ShaderFacts> shaders, std::size_t file_count);
/// How many have a misspelt name reported on its line.
void measure_typos(const server::Batch& batch, const server::Arguments& arguments);

/// Says whether no answer contradicts DXC's.
core::Result<bool> agrees_with_dxc(const std::string& dxc, const std::vector<core::Path>& files,
                                   const server::Arguments& arguments);

struct OtherBuild {
  std::string executable;
  std::vector<std::string> inspect_arguments;
  std::size_t names_per_file = 0;  // at which the language servers are asked
};

/// Says whether this build gives all the answers that the other does.
core::Result<bool> agrees_with_build(const OtherBuild& other);

using Verdicts = std::map<core::Path, std::string>;  // why each file falls short, by path
void print_share(std::string_view what, const Verdicts& short_of_it, std::size_t total);

inline std::string shown_path(const core::Path& path) {
  return path.relative_to(core::Path::canonical("."));
}

}  // namespace corpus
