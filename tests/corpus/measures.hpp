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

struct BodyOptions {
  std::string dxc;  // judges HLSL. With none, all that shows no error counts.
  bool lists_failures = false;
};

/// For each language, how many function bodies parse and how many of their names resolve.
void measure_bodies(std::span<const core::ShaderFacts> shaders, const BodyOptions& options,
                    const server::Arguments& arguments);
/// How many files have a misspelt name reported on its line.
void measure_typos(const server::Batch& batch, const server::Arguments& arguments);

/// Says whether no answer contradicts DXC's.
core::Result<bool> agrees_with_dxc(const std::string& dxc, const std::vector<core::Path>& files,
                                   const server::Arguments& arguments);

struct MutationOptions {
  std::uint32_t per_file = 0;
  std::uint32_t seed = 0;
};

/// Holds our checker of HLSL against DXC, on each file that DXC accepts and on mutants of it.
bool has_no_false_error(const std::string& dxc, const std::vector<core::Path>& files,
                        const MutationOptions& options, const server::Arguments& arguments);

struct OtherBuild {
  std::string executable;
  std::vector<std::string> inspect_arguments;
  std::size_t names_per_file = 0;  // at which the language servers are asked
};

/// Says whether this build gives all the answers that the other does.
core::Result<bool> agrees_with_build(const OtherBuild& other);

using Verdicts = std::map<core::Path, std::string>;  // why each file falls short, by path
void print_share(std::string_view what, const Verdicts& short_of_it, std::size_t total);

inline std::string shown_path(const core::Path& path) { return path.relative_to(core::Path::canonical(".")); }

}  // namespace corpus
