// What `inspect` and `lint` print.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "server/render/path_names.hpp"

namespace server {

/// How many shader files in the folders were not checked for being of their kind, by extension with its dot.
using SkippedKinds = std::map<std::string, std::size_t>;

struct Report {
  std::span<const core::ShaderFacts> shaders;
  std::size_t file_count = 0;
  std::size_t not_compiled_count = 0;  // of those, in some variant or on some target
  SkippedKinds skipped;
  std::size_t accepted_count = 0;       // findings that the baseline left out
  std::span<const std::string> errors;  // of paths that could not be checked
  const PathNames* paths = nullptr;
  bool colour = false;
  std::optional<core::PackingChoice> packing;  // that structs which no buffer holds are shown under
  bool compares_packings = false;
};

std::string inspect_text(const Report& report);
/// The items of `units`, to go between `inspect_json_start` and `inspect_json_end`, after a comma if any came
/// before.
std::string inspect_json_units(const Report& report);
inline constexpr std::string_view inspect_json_start = "{\n  \"version\": 1,\n  \"units\": [\n";
inline constexpr std::string_view inspect_json_end = "\n  ]\n}\n";
/// "2 files not compiled" and "skipped 3 .wgsl", each if there are any.
std::vector<std::string> unchecked_text(const Report& report);
std::string lint_text(const Report& report, std::span<const core::Finding> findings);
std::string lint_json(const Report& report, std::span<const core::Finding> findings);
std::string lint_sarif(const Report& report, std::span<const core::Finding> findings);
std::string lint_github(const Report& report, std::span<const core::Finding> findings);
std::string lint_msvc(std::span<const core::Finding> findings);

}  // namespace server
