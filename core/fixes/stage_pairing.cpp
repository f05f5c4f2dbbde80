#include "core/fixes/stage_pairing.hpp"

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

}  // namespace

StagePairing::StagePairing(const PathSet& shaders) {
  std::map<std::pair<Path, std::string>, std::size_t> counts;
  for (const Path& path : shaders) {
    const std::optional<StagedName> name = staged_name(path.name());
    if (has_header_extension(path) || (name && name->stage == Stage::compute)) continue;
    const File& file = by_folder_[path.parent()].emplace_back(name ? File{path, name->stem, name->stage}
                                                                   : File{path, path.text()});
    ++counts[{path.parent(), file.stem}];
  }
  for (auto& [folder, files] : by_folder_) {
    for (File& file : files) file.has_namesake = counts[{folder, file.stem}] > 1;
  }
}

OtherStages StagePairing::of(const ShaderFacts& shader) const {
  const Path& path = shader.file->path();
  const std::string stem = staged_name(path.name()).value_or(StagedName{}).stem;
  const auto fits = [&](const File& file) {
    return file.path != path && std::ranges::any_of(shader.entry_points, [&file](const EntryPoint& entry) {
             return can_share_pipeline(entry.stage, file.stage);
           });
  };
  OtherStages others;
  for (const Pipeline& pipeline : shader.pipelines)
    others.certain.insert_range(pipeline.parts | std::views::transform(&PipelinePart::path));
  others.certain.erase(path);

  const auto folder = by_folder_.find(path.parent());
  const std::span<const File> beside = folder != by_folder_.end() ? folder->second : std::span<const File>{};
  for (const File& file : beside) {
    if (file.stem == stem && fits(file)) others.certain.insert(file.path);
  }
  others.possible = others.certain;
  const bool is_whole = are_other_stages(shader.entry_points, shader.entry_points) &&
                        std::ranges::contains(shader.entry_points, Stage::fragment, &EntryPoint::stage);
  for (const File& file : beside) {
    if ((!file.has_namesake || (others.certain.empty() && !is_whole)) && fits(file))
      others.possible.insert(file.path);
  }
  if (!others.possible.empty() || is_whole) return others;
  for (const File& file : by_folder_ | std::views::values | std::views::join) {
    if (file.stage && (file.stem == stem || !file.has_namesake) && fits(file))
      others.possible.insert(file.path);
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
