#include "core/host/check.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/host/comparison.hpp"

namespace core {
namespace {

PairHistory::Place place_of(const SourceRange& range) {
  return {range ? range.file->path() : Path{}, range.begin};
}

Related related_to(const HostMember& member, const HostPair& pair, ShaderFacts& shader, FileStore& files) {
  const HostType& type = *member.type;
  const FileRef file = files.load_if_present(type.path);
  if (!file || type.position > file->text().size()) return {};
  add_unique(shader.related_files, file);
  const std::string_view name = std::string_view{type.name}.substr(type.name.rfind(':') + 1);
  const bool spells_name = std::string_view{file->text()}.substr(type.position).starts_with(name);
  return {
      {file.get(), type.position, static_cast<SourceOffset>(type.position + (spells_name ? name.size() : 0))},
      fmt::format("{}{} in C++, of size {} (read with {})",
                  &type == pair.host.get() ? "" : type.type_name + " ", type.name, type.size,
                  pair.flags_origin)};
}

void settle(HostPair& pair, const std::shared_ptr<const HostResult>& result, ShaderFacts& shader,
            FileStore& files) {
  pair.flags_origin = result->flags_origin;
  pair.why_unchecked = result->failure;
  const auto answer = std::ranges::find(result->answers, pair.type, &HostAnswer::name);
  if (answer == result->answers.end()) return;
  pair.why_unchecked = answer->why_unknown;
  // A shared header can keep some of its structs to the shaders.
  if (answer->is_absent && pair.is_implied) pair.type.clear();
  if (!answer->type) return;
  pair.host = {result, &*answer->type};
  const HostComparison comparison = compare_with_host(pair);
  if (!comparison.first) {
    pair.why_unchecked = comparison.why_unfinished;
    pair.agrees = pair.why_unchecked.empty();
    return;
  }
  // It may be for Vulkan alone. If D3D moves a member, `layout-differs` says so.
  if (shader.is_doubtful_target) return;
  const SourceRange range = comparison.first->range ? comparison.first->range : pair.range;
  // A struct that has a twin may be inside another that has one.
  std::erase_if(shader.mismatches, [&](const Mismatch& outer) {
    return pair.is_implied && outer.kind == MismatchKind::host && outer.range == range;
  });
  shader.mismatches.push_back({MismatchKind::host, range, comparison.first->message,
                               related_to(comparison.first->member, pair, shader, files)});
}

}  // namespace

std::vector<HostRequest> host_requests(std::span<const ShaderFacts> shaders) {
  std::map<HostSource, std::set<std::string>> wanted;
  for (const ShaderFacts& shader : shaders) {
    for (const HostPair& pair : shader.host_pairs) {
      if (pair.layout && !pair.type.empty()) wanted[pair.source].insert(pair.type);
    }
  }
  std::vector<HostRequest> requests;
  for (const auto& [source, types] : wanted) requests.push_back({source, {std::from_range, types}});
  return requests;
}

bool PairHistory::refutes(const Finding& finding) const {
  return finding.cause == Cause::struct_in_no_buffer && held.contains(place_of(finding.range));
}

void check_host_pairs(std::span<ShaderFacts> shaders, const HostResults& results, FileStore& files,
                      PairHistory& history) {
  auto& [held, first_without_libclang] = history;
  for (ShaderFacts& shader : shaders) {
    for (HostPair& pair : shader.host_pairs) {
      if (pair.layout) held.insert(place_of(pair.range));
      const auto result = results.find(pair.source);
      if (!pair.layout || pair.type.empty() || result == results.end()) continue;
      settle(pair, result->second, shader, files);
      if (!result->second->lacks_libclang) continue;
      if (!first_without_libclang) first_without_libclang = place_of(pair.range);
      pair.is_noted_elsewhere = first_without_libclang != place_of(pair.range);
    }
    std::erase_if(shader.host_pairs, [](const HostPair& pair) { return pair.is_implied && pair.type.empty(); });
  }
  // Another variant, or another shader that includes it, may have the buffer.
  for (ShaderFacts& shader : shaders) {
    std::erase_if(shader.host_pairs, [&history](const HostPair& pair) {
      return !pair.layout && history.held.contains(place_of(pair.range));
    });
  }
}

}  // namespace core
