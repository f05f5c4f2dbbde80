#include "server/cli/coverage.hpp"

#include <algorithm>

#include "core/base/path.hpp"
#include "core/project/file_kind.hpp"
#include "core/project/settings_reader.hpp"
#include "core/rules/rule.hpp"

namespace server {

void ShaderCoverage::add(const core::ShaderFacts& shader) {
  using enum core::ProblemKind;
  const auto has = [&shader](core::ProblemKind kind) {
    return std::ranges::contains(shader.problems, kind, &core::Problem::kind);
  };
  const core::Path& path = shader.file->path();
  files.insert(path);
  for (const core::FileRef& file : shader.files) files.insert(file->path());
  for (const core::rules::Rule& rule : core::rules::all_rules()) {
    const auto stated = shader.policy.rules.find(rule.name);
    if (!(stated != shader.policy.rules.end() ? stated->second.is_on : rule.is_on)) rules_off.insert(rule.name);
  }
  is_whole &= !shader.is_include_only && !shader.entry_points.empty() && !core::has_header_extension(path);
  // An empty file and a file of settings have nothing to compile.
  is_compiled &= shader.is_compiled || shader.problems.empty() || path.name() == core::settings_file_name;
  has_errors |=
      has(error) || has(missing_include) || has(compiler_failed) || has(spirv_invalid) || has(invalid_setting);
  lacks_include |= has(missing_include);
  is_limited |= has(checks_limited) || !shader.doubt.empty() ||
                std::ranges::any_of(shader.host_pairs,
                                    [](const core::HostPair& pair) { return !pair.why_unchecked.empty(); });
}

}  // namespace server
