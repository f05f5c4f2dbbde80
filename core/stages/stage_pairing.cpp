#include "core/stages/stage_pairing.hpp"

#include <algorithm>
#include <ranges>

#include "core/project/file_kind.hpp"

namespace core {
namespace {

bool can_share_pipeline(std::optional<Stage> one, std::optional<Stage> other) {
  if (one == Stage::compute || other == Stage::compute) return false;
  if (!one || !other) return true;
  const bool traces_rays = *one >= Stage::ray_generation;
  return traces_rays == (*other >= Stage::ray_generation) && (traces_rays || one != other);
}

/// Adds those of `files` that could share a pipeline with `shader`.
void add_fitting(PathSet& paths, const Namesakes& files, const ShaderFacts& shader) {
  for (const auto& [stage, path] : files) {
    const auto fits = [other = stage](const EntryPoint& entry) {
      return can_share_pipeline(entry.stage, other);
    };
    if (path != shader.file->path() && std::ranges::any_of(shader.entry_points, fits)) paths.insert(path);
  }
}

}  // namespace

StagePairing::StagePairing(const PathSet& shaders) {
  for (const Path& path : shaders) {
    if (has_header_extension(path)) continue;
    add_namesake(by_folder_[path.parent()], path,
                 [](std::optional<Stage> stage) { return stage != Stage::compute; });
  }
}

OtherStages StagePairing::of(const ShaderFacts& shader) const {
  const Path& path = shader.file->path();
  const std::string own_stem = staged_stem_of(path);
  OtherStages others;
  for (const Pipeline& pipeline : shader.pipelines)
    others.certain.insert_range(pipeline.parts | std::views::transform(&PipelinePart::path));
  others.certain.erase(path);

  static const NamesakesByStem none;
  const auto folder = by_folder_.find(path.parent());
  const NamesakesByStem& beside = folder != by_folder_.end() ? folder->second : none;
  if (const auto own = beside.find(own_stem); own != beside.end())
    add_fitting(others.certain, own->second, shader);
  others.possible = others.certain;
  const bool is_whole = are_other_stages(shader.entry_points, shader.entry_points) &&
                        std::ranges::contains(shader.entry_points, Stage::fragment, &EntryPoint::stage);
  for (const Namesakes& files : beside | std::views::values) {
    if (files.size() == 1 || (others.certain.empty() && !is_whole)) add_fitting(others.possible, files, shader);
  }
  if (!others.possible.empty() || is_whole) return others;
  for (const auto& [stem, files] : by_folder_ | std::views::values | std::views::join) {
    const bool has_stage = files.begin()->first.has_value();
    if (has_stage && (stem == own_stem || files.size() == 1)) add_fitting(others.possible, files, shader);
  }
  return others;
}

bool are_other_stages(const std::vector<EntryPoint>& these, const std::vector<EntryPoint>& those) {
  return std::ranges::any_of(these, [&those](const EntryPoint& one) {
    return std::ranges::any_of(
        those, [&one](const EntryPoint& other) { return can_share_pipeline(one.stage, other.stage); });
  });
}

}  // namespace core
