#include "server/cli/diff_plan.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/diff/file_diff.hpp"
#include "core/diff/matching.hpp"
#include "core/project/file_kind.hpp"
#include "server/cli/diff_inputs.hpp"
#include "server/cli/file_selection.hpp"

namespace server {
namespace {

bool may_be_shader_text(const core::Path& path) {
  return core::has_shader_extension(path) || core::has_header_extension(path);
}

std::vector<std::string> variant_names_of(const core::Configuration& configuration) {
  if (configuration.variants->empty()) return {""};
  return {std::from_range, *configuration.variants | std::views::transform(&core::Variant::name)};
}

core::Unknown unreadable_settings(const core::Configuration& before, const core::Configuration& after) {
  core::Unknown unknown{.versions = before.is_unreadable ? core::Versions::both : core::Versions::after,
                        .why = "the settings cannot be read"};
  if (!after.is_unreadable) unknown.versions = core::Versions::before;
  const std::vector<core::Problem>& problems = (after.is_unreadable ? after : before).problems;
  if (!problems.empty()) unknown.why += ": " + problems.front().message;
  return unknown;
}

class DiffPlanner {
 public:
  DiffPlanner(const Arguments& arguments, BaseFiles& base, core::ChangeCollector& changes)
      : arguments_(&arguments), base_(&base), changes_(&changes) {}

  core::Result<DiffPlan> run() {
    if (const core::Result<void> loaded = load_deleted(); !loaded) return std::unexpected(loaded.error());
    for (const std::string& path : arguments_->paths) select(path);
    find_renames();
    // A file that was moved into the paths, or out of them, is still compared.
    for (const auto& [now, then] : plan_.old_paths) {
      if (selected_.contains(now) || selected_.contains(then)) selected_.insert({now, then});
    }
    core::Result<ShaderInputs> inputs = trace_inputs(selected_, arguments_->user, *base_, before_, after_);
    if (!inputs) return std::unexpected(inputs.error());
    if (const core::Result<void> known = check_variant(); !known) return std::unexpected(known.error());
    plan_.included = std::move(inputs->included);
    for (const core::Path& path : selected_) {
      const bool is_in_both = !base_->added().contains(path) && !base_->deleted().contains(path);
      const core::FileChange file = is_in_both ? core::FileChange{path, path} : plan_.change_of(path, *base_);
      if (!is_in_both) changes_->add_file(file);
      const bool is_covered = core::has_header_extension(path) && plan_.included.contains(path);
      if (file.after != path || file.before.empty() || is_covered) continue;
      const core::Result<bool> is_suspect = may_have_changed(path, *inputs);
      if (!is_suspect) return std::unexpected(is_suspect.error());
      if (*is_suspect) add_jobs(file);
    }
    return std::move(plan_);
  }

 private:
  core::Configuration old_configuration(const core::Path& path) {
    return before_.configuration_of(path, arguments_->user);
  }
  core::Configuration new_configuration(const core::Path& path) {
    return after_.configuration_of(path, arguments_->user);
  }

  /// With the settings, which may say that a file with another extension is a shader.
  core::Result<void> load_deleted() {
    core::Result<bool> has_more = base_->load({std::from_range, base_->named(core::settings_file_name)});
    do {
      if (!has_more) return std::unexpected(has_more.error());
      before_.files().set_overlays(base_->overlays());
      core::PathSet wanted;
      for (const core::Path& path : base_->deleted()) {
        const core::Configuration configuration = old_configuration(path);
        wanted.insert_range(configuration.sources | std::views::keys);
        if (may_be_shader_text(path) || before_.is_shader(path, configuration)) wanted.insert(path);
      }
      has_more = base_->load(wanted);
    } while (has_more != false);
    return {};
  }

  void select(const std::string& given) {
    const core::Path place = core::Path::canonical(given);
    bool had_shaders = false;
    for (const core::Path& path : base_->deleted()) {
      if (path != place && !(path.within(place) && was_shader(path))) continue;
      had_shaders = true;
      selected_.insert(path);
    }
    if (!core::disk::exists(place)) {
      if (!had_shaders)
        plan_.errors.push_back(fmt::format("there is no {}, and no shader was there at {}: check the path",
                                           given, arguments_->base));
      return;
    }
    Arguments one = *arguments_;
    one.paths = {given};
    const FileSelection selection = select_files(one, after_);
    selected_.insert_range(selection.files);
    if (!selection.files.empty() || !had_shaders) plan_.errors.append_range(selection.errors);
    for (const std::string& warning : selection.warnings) core::add_unique(plan_.warnings, warning);
  }

  bool was_shader(const core::Path& path) {
    if (!base_->old_version_of(path)) return false;
    const core::Configuration configuration = old_configuration(path);
    return before_.is_shader(path, configuration) && !configuration.is_excluded;
  }

  void find_renames() {
    std::vector<core::FileRef> deleted;
    for (const core::Path& path : base_->deleted()) deleted.push_back(base_->old_version_of(path));
    std::erase(deleted, nullptr);
    if (deleted.empty()) return;
    std::vector<core::FileRef> added;
    for (const core::Path& path : base_->added()) {
      if (may_be_shader_text(path) || selected_.contains(path))
        added.push_back(after_.files().load_if_present(path));
    }
    std::erase(added, nullptr);
    plan_.old_paths = core::find_renames(deleted, added);
  }

  core::Result<void> check_variant() {
    const std::string& wanted = arguments_->user.variant;
    if (wanted.empty()) return {};
    std::set<std::string> known;
    for (const core::Path& path : selected_) {
      known.insert_range(variant_names_of(new_configuration(path)));
      known.insert_range(variant_names_of(old_configuration(path)));
    }
    known.erase("");
    if (known.contains(wanted)) return {};
    if (known.empty())
      return core::fail("there is no variant '{}': these files have none. Leave out --variant", wanted);
    return core::fail(
        "{}", core::not_one_of(wanted, "a variant", std::vector<std::string_view>{std::from_range, known}));
  }

  /// Where names did not tell, the reader does, which still costs far less than a compile.
  core::Result<bool> may_have_changed(const core::Path& path, const ShaderInputs& inputs) {
    if (inputs.suspects.contains(path)) return true;
    if (!inputs.untraced.contains(path) && !may_borrow_context(path)) return false;
    core::UserSettings user = arguments_->user;
    core::PathSet read;
    for (const std::string& variant : variant_names_of(new_configuration(path))) {
      user.variant = variant;
      for (const core::Unit& unit : after_.read(path, user).value_or(std::vector<core::Unit>{})) {
        read.insert_range(unit.configuration->sources | std::views::keys);
        const core::Sources& sources = unit.declarations->sources;
        for (const core::LexedRef& lexed : sources.files) read.insert(lexed->file->path());
        // An include may have led to a file that is gone.
        for (const core::IncludeEdge& edge : sources.includes) read.insert_range(base_->named(edge.name));
      }
    }
    return base_->load(read).transform([&](bool) {
      return std::ranges::any_of(read, [this](const core::Path& each) { return base_->differs(each); });
    });
  }

  /// A header that is named alone is read as part of a shader whose inputs have not been traced.
  bool may_borrow_context(const core::Path& path) {
    if (plan_.included.contains(path)) return false;
    const core::Configuration configuration = new_configuration(path);
    return !configuration.merged(arguments_->user, false).context.empty() ||
           !after_.candidate_contexts(path, configuration).empty();
  }

  void add_jobs(const core::FileChange& file) {
    const core::Configuration old = old_configuration(file.before);
    const core::Configuration now = new_configuration(file.after);
    // Without its defines, a shader has other layouts than its real ones.
    if (old.is_unreadable || now.is_unreadable)
      return changes_->add_unknown(unreadable_settings(old, now), file.after);
    const bool has_same_settings = std::ranges::none_of(
        now.files(), [this](const core::FileRef& each) { return base_->differs(each->path()); });
    if (now.is_listed && !old.is_listed && has_same_settings)
      return changes_->add_unknown(
          {.versions = core::Versions::before, .why = "the compile commands do not list its old name"},
          file.after);

    const std::vector<std::string> olds = variant_names_of(old);
    const std::vector<std::string> news = variant_names_of(now);
    core::Matching<std::string> matching{olds, news};
    matching.by([](const std::string& name) { return "." + name; });
    // A compile command's variant is named after its output, which may be renamed.
    if (olds.size() == news.size() || olds.front().empty() || news.front().empty())
      matching.by([](const std::string&) { return std::string{"any"}; });
    const auto is_wanted = [this](const std::string& name) {
      return arguments_->user.variant.empty() || name.empty() || name == arguments_->user.variant;
    };
    for (const std::string& name : news) {
      if (!is_wanted(name)) continue;
      if (const std::string* old_name = matching.old_of(name)) {
        plan_.before.push_back({file.before, *old_name});
        plan_.after.push_back({file.after, name});
      } else {
        changes_->add_variant(name, true, file.after);
      }
    }
    for (const std::string& name : olds) {
      if (is_wanted(name) && matching.new_of(name) == nullptr) changes_->add_variant(name, false, file.after);
    }
  }

  const Arguments* arguments_;
  BaseFiles* base_;
  core::ChangeCollector* changes_;
  core::Workspace before_;
  core::Workspace after_;
  core::PathSet selected_;  // of both versions
  DiffPlan plan_;
};

}  // namespace

core::FileChange DiffPlan::change_of(const core::Path& path, const BaseFiles& base) const {
  if (base.added().contains(path)) return {old_paths.contains(path) ? old_paths.at(path) : core::Path{}, path};
  const auto renamed =
      std::ranges::find_if(old_paths, [&path](const auto& each) { return each.second == path; });
  return {path, renamed != old_paths.end() ? renamed->first : core::Path{}};
}

core::Result<DiffPlan> plan_diff(const Arguments& arguments, BaseFiles& base, core::ChangeCollector& changes) {
  return DiffPlanner{arguments, base, changes}.run();
}

}  // namespace server
