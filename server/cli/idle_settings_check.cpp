#include "server/cli/idle_settings_check.hpp"

#include <algorithm>

#include "core/project/settings_reader.hpp"
#include "server/cli/file_selection.hpp"

namespace server {

IdleSettingsCheck::IdleSettingsCheck(const Arguments& arguments, core::Workspace& workspace,
                                     std::span<const core::Path> files)
    : arguments_(&arguments), workspace_(&workspace) {
  if (arguments.shard.count > 1 || !arguments.user.variant.empty()) return;
  const core::Path& given = arguments.user.settings_file;
  const auto is_settings = [&given](const core::FileRef& file) {
    return given.empty() ? file->path().name() == core::settings_file_name : file->path() == given;
  };
  for (const core::Path& path : files) {
    const std::vector<core::FileRef> sources = workspace.configuration_of(path, arguments.user).files();
    if (const auto found = std::ranges::find_if(sources, is_settings); found != sources.end())
      settings_[path] = *found;
  }
}

/// An entry that pairs nothing in this run may be for a shader or a target that the run leaves out.
std::vector<core::Problem> IdleSettingsCheck::problems_of(const core::SourceFile& settings,
                                                          const core::HostOffers& offers) {
  const std::vector<core::IdleSetting> idle = idle_host_settings(settings, offers);
  if (idle.empty()) return {};
  Arguments whole = *arguments_;
  const core::Configuration project = workspace_->configuration_of(offers.begin()->first, whole.user);
  if (!whole.user.settings.targets.empty() && !project.settings.targets.empty()) return {};
  whole.paths = {(whole.user.settings_file.empty() ? settings.path().parent() : project.root).text()};
  std::vector<core::Path> left_out = select_files(whole, *workspace_).files;
  std::erase_if(left_out, [&](const core::Path& path) {
    const auto other = settings_.find(path);
    return offers.contains(path) || (other != settings_.end() && other->second.get() != &settings);
  });
  std::vector<core::Problem> problems;
  for (const core::IdleSetting& each : idle) {
    if (std::ranges::none_of(left_out, [&each](const core::Path& path) { return each.is_for(path); }))
      problems.push_back(each.problem);
  }
  return problems;
}

void IdleSettingsCheck::check(std::span<core::ShaderFacts> shaders, std::span<const core::Path> unfinished) {
  std::map<core::FileRef, core::ShaderFacts*> reporters;
  for (core::ShaderFacts& shader : shaders) {
    const auto settings = settings_.find(shader.file->path());
    if (settings == settings_.end()) continue;
    offers_[settings->second][settings->first].add(shader);
    reporters.emplace(settings->second, &shader);
  }
  for (const core::Path& path : unfinished) {
    if (const auto settings = settings_.find(path); settings != settings_.end())
      reporters.erase(settings->second);
    if (reporters.empty()) break;
  }
  for (const auto& [settings, shader] : reporters) {
    shader->problems.append_range(problems_of(*settings, offers_[settings]));
    shader->related_files.push_back(settings);
  }
}

}  // namespace server
