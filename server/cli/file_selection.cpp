#include "server/cli/file_selection.hpp"

#include <fmt/format.h>
#include <set>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/source/folder_walk.hpp"

namespace server {
namespace {

class Selector {
 public:
  Selector(const Arguments& arguments, core::Workspace& workspace)
      : arguments_(&arguments), workspace_(&workspace) {}

  FileSelection run() {
    for (const std::string& given : arguments_->paths) {
      const core::Path path = core::Path::canonical(given);
      if (core::disk::is_folder(path)) {
        add_folder(given);
      } else if (arguments_->command != Command::lint || !configuration_of(path).is_excluded) {
        // A pre-commit hook names every changed file, so lint honours "exclude" for named ones too.
        add(given);
      }
    }
    for (const core::Path& path : skipped_) {
      if (!seen_.contains(path.without_links())) ++selection_.skipped["." + path.extension()];
    }
    return std::move(selection_);
  }

 private:
  core::Configuration configuration_of(const core::Path& path) {
    return workspace_->configuration_of(path, arguments_->user);
  }

  void add(const std::string& given) {
    const core::Path path = core::Path::canonical(given);
    selection_.names.remember(path, given);
    if (seen_.insert(path).second) selection_.files.push_back(path);
  }

  /// Most of a project's files are no shaders, and looking up the settings of each would be slow.
  bool may_be_shader(const core::Path& path) {
    if (core::has_shader_extension(path)) return true;
    const auto [folder, is_new] = names_other_files_.try_emplace(path.parent());
    if (is_new) folder->second = configuration_of(path).may_name_any_file;
    return folder->second;
  }

  void add_folder(const std::string& given) {
    const core::Path folder = core::Path::canonical(given);
    const core::FolderListing listing = list_folder(folder, configuration_of(folder / "*").root,
                                                    workspace_->files(), core::has_shader_extension);
    selection_.errors.append_range(listing.errors);
    for (const std::string& warning : listing.warnings) core::add_unique(selection_.warnings, warning);
    const auto shown = [&](const core::Path& path) { return core::joined_text(given, *path.within(folder)); };
    bool has_shaders = false;
    for (const core::Path& path : listing.files) {
      if (!may_be_shader(path)) continue;
      const core::Configuration configuration = configuration_of(path);
      if (!workspace_->is_shader(path, configuration)) continue;
      has_shaders = true;
      if (!configuration.is_excluded) add(shown(path));
    }
    // Beside their sources, binaries would only say the same again.
    for (const core::Path& path : has_shaders ? std::vector<core::Path>{} : listing.files) {
      if (!core::is_binary_shader(path)) continue;
      has_shaders = true;
      if (!configuration_of(path).is_excluded) add(shown(path));
    }
    std::set<std::string> kinds;
    for (const core::Path& path : listing.files) {
      const bool may_be_skipped = core::has_unsupported_extension(path) || core::is_binary_shader(path) ||
                                  workspace_->is_unlisted_shader(path);
      if (!may_be_skipped || configuration_of(path).is_excluded) continue;
      skipped_.insert(path);
      kinds.insert("." + path.extension());
    }
    if (has_shaders || !listing.errors.empty()) return;
    const std::string others =
        kinds.empty() ? "" : fmt::format(" but {} files, which are skipped", core::join(kinds, ", "));
    selection_.errors.push_back(fmt::format(
        "there are no shaders in {}{}. Name another folder, or the files themselves", given, others));
  }

  const Arguments* arguments_;
  core::Workspace* workspace_;
  FileSelection selection_;
  std::set<core::Path> seen_;
  std::set<core::Path> skipped_;                  // unless they are in `seen_`
  std::map<core::Path, bool> names_other_files_;  // by folder
};

}  // namespace

FileSelection select_files(const Arguments& arguments, core::Workspace& workspace) {
  return Selector{arguments, workspace}.run();
}

}  // namespace server
