#include "core/stages/siblings.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/stages/namesakes.hpp"

namespace core {
namespace {

NamesakesByStem groups_in(const Path& folder) {
  NamesakesByStem groups;
  for (const disk::Entry& entry : disk::list(folder).entries)
    add_namesake(groups, entry.path, [](std::optional<Stage> stage) { return stage && is_graphics(*stage); });
  return groups;
}

bool lacks_its_vertex_stage(const Namesakes& files) {
  const bool has_middle = files.contains(Stage::geometry) || files.contains(Stage::tess_evaluation);
  return has_middle && !files.contains(Stage::vertex);
}

/// A geometry or tessellation shader that lacks a vertex shader of its own runs between the stages of others:
/// those whose names start as its name does, or else any. Gives the starts of their stems.
std::set<std::string> interrupted_stems(const NamesakesByStem& groups) {
  std::set<std::string> starts;
  for (const auto& [stem, files] : groups) {
    if (!lacks_its_vertex_stage(files)) continue;
    const std::string start = stem.substr(0, stem.find('/'));
    const bool has_kin = std::ranges::any_of(groups, [&start](const auto& group) {
      return group.first.starts_with(start) && group.second.contains(Stage::vertex);
    });
    starts.insert(has_kin ? start : "");
  }
  return starts;
}

std::map<std::string, std::vector<Path>> pipelines_in(const Path& folder) {
  const NamesakesByStem groups = groups_in(folder);
  const std::set<std::string> interrupted = interrupted_stems(groups);
  std::map<std::string, std::vector<Path>> pipelines;
  for (const auto& [stem, files] : groups) {
    const auto starts_it = [name = std::string_view{stem}](std::string_view start) {
      return name.starts_with(start);
    };
    if (is_one_pipeline(
            {std::from_range, files | std::views::transform([](const auto& file) { return *file.first; })}) &&
        std::ranges::none_of(interrupted, starts_it))
      pipelines[stem].assign_range(files | std::views::values);
  }
  return pipelines;
}

}  // namespace

bool is_graphics(Stage stage) { return stage <= Stage::mesh && stage != Stage::compute; }

bool is_one_pipeline(std::vector<Stage> stages) {
  using enum Stage;
  std::ranges::sort(stages);
  const auto has = [&stages](Stage stage) { return std::ranges::contains(stages, stage); };
  return std::ranges::adjacent_find(stages) == stages.end() && has(fragment) && has(vertex) != has(mesh) &&
         (has(tess_evaluation) || !has(tess_control)) &&
         (has(vertex) ? !has(task) : !has(geometry) && !has(tess_evaluation));
}

bool has_middle_stage_beside(const Path& path) {
  const std::string_view name = path.name();
  const std::string start = lowercase(name.substr(0, name.find('.')));
  return std::ranges::any_of(groups_in(path.parent()), [&start](const auto& group) {
    return group.first.starts_with(start) && lacks_its_vertex_stage(group.second);
  });
}

std::vector<Path> Siblings::of(const Path& path) {
  const std::optional<StagedName> own = staged_name(path.name());
  if (!own) return {};
  const auto [known, is_new] = folders_.try_emplace(path.parent());
  Folder& folder = known->second;
  const disk::Version version = disk::version_of(known->first);
  if (is_new || version != folder.version) folder = {version, pipelines_in(known->first)};
  const auto found = folder.pipelines.find(own->stem);
  return found == folder.pipelines.end() ? std::vector<Path>{} : found->second;
}

}  // namespace core
