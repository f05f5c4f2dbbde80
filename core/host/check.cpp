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

bool is_to_be_read(const HostPair& pair) {
  return pair.layout && !pair.type.empty() && !pair.is_for_other_target;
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
      fmt::format("{}{} in {}, of size {}{}", &type == pair.host.get() ? "" : type.type_name + " ", type.name,
                  host_language_title(pair.source.path), type.size,
                  pair.flags_origin.empty() ? "" : fmt::format(" (read with {})", pair.flags_origin))};
}

void settle(HostPair& pair, const std::shared_ptr<const HostResult>& result, ShaderFacts& shader,
            FileStore& files) {
  pair.flags_origin = result->flags_origin;
  pair.why_unchecked = result->failure;
  pair.lacks_libclang = result->lacks_libclang;
  const auto answer = std::ranges::find(result->answers, pair.type, &HostAnswer::name);
  if (answer == result->answers.end()) return;
  pair.why_unchecked = answer->why_unknown;
  // A shared header can keep some of its structs to the shaders, and a found one may be under an #if.
  if (answer->is_absent && (pair.is_implied || pair.is_found())) {
    pair.type.clear();
    pair.why_unchecked.clear();
  }
  if (!answer->type) return;
  pair.host = {result, &*answer->type};
  const HostComparison comparison = compare_with_host(pair);
  if (!comparison.first) {
    pair.why_unchecked = comparison.why_unfinished;
    pair.agrees = pair.why_unchecked.empty();
    return;
  }
  if (pair.is_found() && comparison.is_array_past_the_end) {
    pair.why_unchecked = "the shader has an array after its end, which the program may write apart";
    return;
  }
  // It may be for Vulkan alone. If D3D moves a member, `layout-differs` says so.
  if (shader.is_doubtful_target) return;
  const SourceRange range = comparison.first->range ? comparison.first->range : pair.range;
  // A struct that has a twin may be inside another that has one.
  const auto is_there = [&range](const Mismatch& other) {
    return other.kind == MismatchKind::host && other.range == range;
  };
  const auto is_stated_there = [&](const Mismatch& other) { return is_there(other) && other.evidence.empty(); };
  if (pair.is_found() && std::ranges::any_of(shader.mismatches, is_stated_there)) return;
  if (pair.is_implied) std::erase_if(shader.mismatches, is_there);
  shader.mismatches.push_back({MismatchKind::host, range, comparison.first->message,
                               related_to(comparison.first->member, pair, shader, files), pair.evidence});
}

/// One pair of a run gets the note. A stated one gets its own, since only that fails a strict run.
void note_libclang_once(std::vector<HostPair*> pairs, PairHistory& history) {
  std::ranges::stable_partition(pairs, [](const HostPair* pair) { return !pair->is_found(); });
  for (HostPair* pair : pairs) {
    if (!history.first_without_libclang || (!pair->is_found() && !history.is_that_pair_stated)) {
      history.first_without_libclang = place_of(pair->range);
      history.is_that_pair_stated = !pair->is_found();
    }
    pair->is_noted_elsewhere = history.first_without_libclang != place_of(pair->range);
  }
}

}  // namespace

std::vector<HostRequest> host_requests(std::span<const ShaderFacts> shaders) {
  std::map<HostSource, std::set<std::string>> wanted;
  for (const ShaderFacts& shader : shaders) {
    for (const HostPair& pair : shader.host_pairs) {
      if (is_to_be_read(pair)) wanted[pair.source].insert(pair.type);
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
  std::vector<HostPair*> without_libclang;
  for (ShaderFacts& shader : shaders) {
    for (HostPair& pair : shader.host_pairs) {
      if (pair.layout) history.held.insert(place_of(pair.range));
      const auto result = results.find(pair.source);
      if (!is_to_be_read(pair) || result == results.end()) continue;
      settle(pair, result->second, shader, files);
      if (pair.lacks_libclang) without_libclang.push_back(&pair);
    }
  }
  note_libclang_once(std::move(without_libclang), history);
  for (ShaderFacts& shader : shaders) {
    std::erase_if(shader.host_pairs, [&history](const HostPair& pair) {
      const bool has_no_twin = pair.type.empty() && pair.why_unchecked.empty();
      // Another variant, or another shader that includes it, may have the buffer.
      return has_no_twin || (!pair.layout && history.held.contains(place_of(pair.range)));
    });
  }
}

}  // namespace core
