#include "server/render/host_text.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/host/comparison.hpp"

namespace server {

std::string_view verdict_of(const core::HostPair& pair) {
  if (!pair.host || !pair.why_unchecked.empty()) return "unchecked";
  return pair.agrees ? "agrees" : "differs";
}

std::string twin_text(const core::HostPair& pair) {
  const std::string twin = fmt::format("{} twin of {}: {} in {}", core::host_language_title(pair.source.path),
                                       pair.name, pair.type, pair.source.path.name());
  const std::string found = pair.is_found() ? "; paired because " + pair.evidence : "";
  if (!pair.why_unchecked.empty()) return fmt::format("{}{}, not checked: {}", twin, found, pair.why_unchecked);
  if (!pair.host) return fmt::format("{}, not read yet{}", twin, found);
  return fmt::format("{}, size {}, {}{}{}", twin, pair.host->size, verdict_of(pair),
                     pair.flags_origin.empty() ? "" : fmt::format(" (read with {})", pair.flags_origin), found);
}

std::vector<std::string> twin_lines(const core::ShaderFacts& shader, const core::Resource& buffer) {
  std::vector<std::string> lines;
  for (const core::HostPair& pair : shader.host_pairs) {
    if (pair.layout && &shader.resources[pair.resource] == &buffer) core::add_unique(lines, twin_text(pair));
  }
  if (lines.empty() && buffer.layout &&
      buffer.layout->root->innermost().type->kind == core::TypeKind::structure)
    lines.push_back(fmt::format("no {} twin", title_of(shader.host_search.language)));
  return lines;
}

std::vector<std::string> counterpart_lines(const core::ShaderFacts& shader, const core::Field& field) {
  std::vector<std::string> lines;
  for (const core::HostPair& pair : shader.host_pairs) {
    if (!pair.host) continue;
    for (const auto& [shader_field, member] : compare_with_host(pair).counterparts) {
      if (shader_field != &field) continue;
      const core::HostType* type = member.type;
      const std::string_view language = core::host_language_title(pair.source.path);
      core::add_unique(lines, type == nullptr
                                  ? fmt::format("The {} {} has nothing there.", language, pair.type)
                                  : fmt::format("In the {} {}: {} {}, offset {}, size {}.", language, pair.type,
                                                type->type_name, type->name, member.offset, type->size));
    }
  }
  return lines;
}

std::vector<std::string> host_table(const core::HostType& host, std::size_t max_rows) {
  const std::vector<core::HostMember> members = core::members_of({&host, 0});
  std::vector<std::string> lines{"offset  size  member"};
  for (const auto& [type, offset] : members | std::views::take(max_rows))
    lines.push_back(fmt::format("{:>6}  {:>4}  {} {}", offset, type->size, type->type_name, type->name));
  if (members.size() > max_rows) lines.emplace_back("...");
  return lines;
}

}  // namespace server
