#include "server/cli/diff_inputs.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/project/include_scan.hpp"

namespace server {
namespace {

class InputTracer {
 public:
  InputTracer(const core::UserSettings& user, BaseFiles& base, core::Workspace& before, core::Workspace& after)
      : user_(&user), base_(&base), before_(&before), after_(&after) {}

  core::Result<ShaderInputs> run(const core::PathSet& shaders) {
    if (const core::Result<void> read = read_settings(shaders); !read) return std::unexpected(read.error());
    // A level at a time, since each fetch starts git.
    core::PathSet seen = shaders;
    seen.insert_range(inputs_.included);
    for (core::PathSet level = seen; !level.empty();) {
      if (const core::Result<bool> loaded = load(level); !loaded) return std::unexpected(loaded.error());
      core::PathSet next;
      for (const core::Path& path : level) add_includes_of(path, next);
      std::erase_if(next, [&seen](const core::Path& path) { return !seen.insert(path).second; });
      level = std::move(next);
    }

    seen.insert_range(settings_files_);
    std::ranges::copy_if(seen, std::inserter(inputs_.suspects, inputs_.suspects.end()),
                         [this](const core::Path& path) { return base_->differs(path); });
    add_readers_to(inputs_.suspects);
    add_readers_to(inputs_.untraced);
    return std::move(inputs_);
  }

 private:
  void add_readers_to(core::PathSet& paths) {
    for (std::vector<core::Path> pending{std::from_range, paths}; !pending.empty();) {
      const core::PathSet& readers = readers_[pending.back()];
      pending.pop_back();
      std::ranges::copy_if(readers, std::back_inserter(pending),
                           [&paths](const core::Path& reader) { return paths.insert(reader).second; });
    }
  }

  core::Result<bool> load(const core::PathSet& paths) {
    core::Result<bool> has_more = base_->load(paths);
    before_->files().set_overlays(base_->overlays());
    return has_more;
  }

  /// The old shadelens.json may name compile commands that the new one does not.
  core::Result<void> read_settings(const core::PathSet& shaders) {
    for (const core::Path& shader : shaders)
      add_configuration(shader, after_->configuration_of(shader, *user_));
    core::Result<bool> has_more = load(settings_files_);
    do {
      if (!has_more) return std::unexpected(has_more.error());
      for (const core::Path& shader : shaders)
        add_configuration(shader, before_->configuration_of(shader, *user_));
      has_more = load(settings_files_);
    } while (has_more != false);
    for (const core::Path& path : settings_files_) {
      if (core::Result<void> checked = check_response_files(path); !checked) return checked;
    }
    return {};
  }

  void add_configuration(const core::Path& shader, const core::Configuration& configuration) {
    for (const core::Path& path : configuration.sources | std::views::keys) {
      settings_files_.insert(path);
      readers_[path].insert(shader);
    }
    for (core::Path at = shader; at.within(configuration.root);) folders_above_.insert(at = at.parent());
    std::set<const core::Settings*> layers{&configuration.foreign, &configuration.settings, &user_->settings};
    for (const core::Variant& variant : *configuration.variants) {
      for (const auto& layer : variant.layers) layers.insert(layer.get());
    }
    for (const core::Settings* settings : layers) {
      for (const core::Path& folder : settings->search.folders) core::add_unique(search_.folders, folder);
      for (const core::VirtualRoot& root : settings->search.virtual_roots)
        core::add_unique(search_.virtual_roots, root);
      for (const core::Path& path : settings->preamble) add_edge(shader, path);
    }
  }

  /// A compile command's `@file` is always read from the disk.
  core::Result<void> check_response_files(const core::Path& settings) {
    const core::FileRef file = before_->files().load_if_present(settings);
    core::PathSet named;
    for (const std::string_view rest :
         core::split(file ? file->text() : std::string_view{}, '@') | std::views::drop(1))
      named.insert_range(base_->named(rest.substr(0, rest.find_first_of("\" "))));
    return load(named).transform([&](bool) {
      for (const core::Path& path : named) {
        const core::FileRef old = base_->old_version_of(path);
        const core::FileRef now = after_->files().load_if_present(path);
        if (old && (!now || core::words_of(old->text()) != core::words_of(now->text())))
          base_->mark_unknown(
              settings,
              fmt::format("the response file {} has changed, and its old flags are not read", path.name()));
      }
    });
  }

  void add_edge(const core::Path& reader, const core::Path& path) {
    readers_[path].insert(reader);
    if (path != reader) inputs_.included.insert(path);
  }

  void add_includes_of(const core::Path& reader, core::PathSet& reached) {
    std::vector<core::ScannedInclude> includes;
    for (const core::FileRef& file : {base_->old_version_of(reader), after_->files().load_if_present(reader)}) {
      if (file) includes.append_range(core::scan_includes(file->text()));
    }
    for (const core::ScannedInclude& include : includes) {
      // Only the preprocessor can tell which file a macro names.
      if (include.name.empty()) inputs_.untraced.insert(reader);
      for (const core::Path& each :
           include.name.empty() ? core::PathSet{} : files_meant(include.name, reader)) {
        add_edge(reader, each);
        reached.insert(each);
      }
    }
  }

  /// With those that git does not list: a generated header may include a tracked one.
  core::PathSet files_meant(const std::string& name, const core::Path& includer) {
    const bool is_new = !found_anywhere_.contains(name);
    core::PathSet& anywhere = found_anywhere_[name];
    const core::IncludeLookup lookup{after_->files(), search_};
    const auto add_if_file = [&anywhere](const core::Path& place) {
      if (core::disk::is_file(place)) anywhere.insert(place.without_links());
    };
    if (is_new) {
      for (const core::Path& path : base_->named(name)) anywhere.insert({path, path.without_links()});
      std::ranges::for_each(lookup.places_for(name, includer, {}), add_if_file);
      if (anywhere.empty()) {
        for (const core::Path& folder : folders_above_) add_if_file(folder.joined(name));
      }
    }
    core::PathSet paths = anywhere;
    if (const std::optional<core::Path> found = lookup.find(name, includer)) paths.insert(*found);
    return paths;
  }

  const core::UserSettings* user_;
  BaseFiles* base_;
  core::Workspace* before_;
  core::Workspace* after_;
  core::PathSet settings_files_;  // and the places where one could be
  core::PathSet folders_above_;   // the shaders, within their projects
  core::SearchPaths search_;      // of all shaders, in both versions
  std::map<std::string, core::PathSet> found_anywhere_;
  std::map<core::Path, core::PathSet> readers_;
  ShaderInputs inputs_;
};

}  // namespace

core::Result<ShaderInputs> trace_inputs(const core::PathSet& shaders, const core::UserSettings& user,
                                        BaseFiles& base, core::Workspace& before, core::Workspace& after) {
  return InputTracer{user, base, before, after}.run(shaders);
}

}  // namespace server
