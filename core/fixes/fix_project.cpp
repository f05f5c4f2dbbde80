#include "core/fixes/fix_project.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

/// What a shader's settings and includes take to find, as a number of tokens.
constexpr std::size_t cost_of_opening = 1000;

bool is_name_byte(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_'; }

/// The rest of each name in `text` that starts with `prefix`.
std::vector<std::string_view> endings_after(std::string_view text, std::string_view prefix) {
  std::vector<std::string_view> endings;
  for (std::size_t at = text.find(prefix); at != std::string_view::npos; at = text.find(prefix, at + 1)) {
    if (at > 0 && is_name_byte(text[at - 1])) continue;
    const std::string_view rest = text.substr(at + prefix.size());
    endings.emplace_back(rest.begin(), std::ranges::find_if_not(rest, is_name_byte));
  }
  return endings;
}

/// Outside a repository, settings are often among the shaders, and the C++ is beside their folder.
Path widest_root(const Configuration& configuration, const UserSettings& user) {
  if (disk::exists(configuration.root / ".git")) return configuration.root;
  const auto holder = std::ranges::find_if(user.folders, [&](const Path& folder) {
    return folder != folder.parent() && configuration.root.within(folder);
  });
  return holder != user.folders.end() ? *holder : configuration.root;
}

}  // namespace

void FixProject::open(const Unit& origin, UserSettings user, std::optional<std::size_t> max_tokens,
                      std::stop_token stop) {
  origin_ = origin;
  user_ = std::move(user);
  tokens_left_ = max_tokens;
  stop_ = std::move(stop);
  index(*origin.configuration);
}

void FixProject::index(const Configuration& configuration) {
  const Path root = widest_root(configuration, user_);
  const bool is_other_project = !listing_ || listing_->root() != root;
  if (!is_other_project && !is_stale_) return;
  is_stale_ = false;
  workspace_.refresh_projects();
  if (is_other_project) listing_.emplace(root, workspace_.files());
  const bool has_other_files = is_other_project || listing_->refresh();
  if (has_other_files) graph_.set_files(listing_->listing().files);
  if (has_other_files || (configuration.may_name_any_file && settings_files_ != configuration.sources)) {
    settings_files_ = configuration.sources;
    saved_shaders_.clear();
    for (const Path& path : listing_->listing().files) {
      const bool is_by_name = has_shader_extension(path) && !has_ambiguous_extension(path);
      const bool may_be = has_shader_extension(path) || configuration.may_name_any_file;
      if (is_by_name || workspace_.is_unlisted_shader(path) ||
          (may_be && workspace_.is_shader(path, workspace_.configuration_of(path, user_))))
        saved_shaders_.insert(path.without_links());
    }
  }
  PathSet shaders = saved_shaders_;
  shaders.insert_range(named_shaders_);
  shaders.insert(origin_->declarations->main_file()->path());
  shaders.insert_range(workspace_.files().overlays() | std::views::keys |
                       std::views::filter(has_shader_extension));
  graph_.connect(shaders);
  shaders_by_preamble_.reset();
  pairing_ = StagePairing{shaders};
}

Result<void> FixProject::check_is_ours(const Path& path) {
  if (!path.within(listing_->root()))
    return fail(
        "{} is outside the project, so its other users are unknown: open the folder that holds them all",
        path.name());
  if (workspace_.configuration_of(path, user_).is_excluded) return fail("the settings exclude {}", path.name());

  if (!listing_->listing().errors.empty() && disk::exists(listing_->root()))
    return fail("not all users of {} are known: {}", path.name(), listing_->listing().errors.front());
  return {};
}

PathSet FixProject::mentioning(const std::vector<std::string>& words) {
  PathSet paths;
  for (const Path& path : graph_.shader_files()) {
    const FileRef file = workspace_.files().load(path).value_or(nullptr);
    const auto is_there = [&file](const std::string& word) {
      return !word.empty() && std::ranges::contains(endings_after(file->text(), word), std::string_view{});
    };
    if (file && std::ranges::all_of(words, is_there)) paths.insert(path);
  }
  return paths;
}

std::optional<std::uint32_t> FixProject::highest_number_after(std::string_view prefix) {
  std::optional<std::uint32_t> highest;
  for (const Path& path : graph_.shader_files()) {
    const FileRef file = workspace_.files().load(path).value_or(nullptr);
    if (!file) continue;
    for (const std::string_view ending : endings_after(file->text(), prefix))
      highest = std::max(highest, parse_decimal(ending));
  }
  return highest;
}

PathSet FixProject::with_readers(const PathSet& paths) {
  PathSet all = graph_.with_dependents(paths);
  // No preamble has an entry point, which saves a look at the settings of every shader.
  const Path& main = origin_->declarations->main_file()->path();
  if (all == PathSet{main} && !origin_->entry_points.empty()) return all;
  if (!shaders_by_preamble_) {
    shaders_by_preamble_.emplace();
    for (const Path& path : graph_.shader_files()) {
      const Configuration configuration = workspace_.configuration_of(path, user_);
      std::vector<Path> preamble = configuration.merged(user_, false).preamble;
      for (const Variant& variant : *configuration.variants) {
        for (const auto& layer : variant.layers) preamble.append_range(layer->preamble);
      }
      for (const Path& each : preamble) (*shaders_by_preamble_)[each].insert(path);
    }
  }
  for (const auto& [preamble, shaders] : *shaders_by_preamble_) {
    if (all.contains(preamble)) all.insert_range(shaders);
  }
  return all;
}

Result<void> FixProject::visit(const PathSet& paths,
                               const std::function<Result<void>(const Reading&)>& visitor) {
  // Whole shaders come first, since most headers are read as a part of one.
  std::vector<Path> ordered{std::from_range, paths};
  std::ranges::stable_partition(ordered, std::not_fn(has_header_extension));
  std::ranges::stable_partition(
      ordered, [this](const Path& path) { return path == origin_->declarations->main_file()->path(); });
  PathSet included;
  std::set<std::pair<Path, std::string>> seen;
  for (const Path& path : ordered) {
    if (has_header_extension(path) && included.contains(path)) continue;
    for (const std::string& variant : variants_to_read(path)) {
      const Result<Reading> reading = read(path, variant);
      if (!reading) return std::unexpected(reading.error());
      if (!seen.emplace(reading->path(), reading->units.front().variant).second) continue;
      for (const LexedRef& lexed : reading->units.front().declarations->sources.files)
        included.insert(lexed->file->path());
      if (const Result<void> visited = visitor(*reading); !visited) return visited;
    }
  }
  return {};
}

Result<Reading> FixProject::read_after(const Reading& before, const std::vector<TextEdit>& edits) {
  const std::map<Path, FileRef> overlays = apply(edits);
  Result<Reading> after = read(before.units.front().file->path(), before.units.front().variant);
  undo(overlays);
  return after;
}

std::map<Path, FileRef> FixProject::apply(const std::vector<TextEdit>& edits) {
  FileStore& files = workspace_.files();
  std::map<Path, FileRef> before;
  for (const TextEdit& edit : edits) {
    if (before.contains(edit.range.file->path())) continue;
    for (const Path& path : graph_.hard_links_of(edit.range.file->path())) {
      before[path] = files.overlays().contains(path) ? files.overlays().at(path) : nullptr;
      files.set_overlay(path, edited_text(*edit.range.file, edits));
    }
  }
  return before;
}

void FixProject::undo(const std::map<Path, FileRef>& overlays) {
  for (const auto& [path, file] : overlays) {
    if (file) workspace_.files().set_overlay(path, file->text());
    if (!file) workspace_.files().remove_overlay(path);
  }
}

WrittenCode FixProject::written_code_of(const Declarations& source) {
  WrittenCode code{.files = source.sources.files};
  PathSet known;
  for (const LexedRef& lexed : code.files) {
    known.insert(lexed->file->path());
    for (const SkippedBranch* branch : never_taken(source, *lexed->file))
      code.inactive.push_back(branch->tokens);
  }
  for (std::size_t at = 0; at < code.inactive.size(); ++at) {
    const SourceRange text = covering(code.inactive[at].front().range, code.inactive[at].back().range);
    for (const Path& path : graph_.included_by(text.file->path(), text.text())) {
      const FileRef file = known.insert(path).second ? workspace_.files().load_if_present(path) : nullptr;
      if (!file) continue;
      const LexedRef& lexed = code.unread.emplace_back(unread_tokens_.tokens_of(file));
      if (!lexed->tokens.empty()) code.inactive.emplace_back(lexed->tokens);
    }
  }
  return code;
}

/// What the user has said of one file's stage or entry points does not hold for the others.
UserSettings FixProject::settings_for(const Path& path, const std::string& variant) const {
  UserSettings user = user_;
  user.variant = variant;
  if (path == origin_->declarations->main_file()->path()) return user;
  user.settings.stage.reset();
  user.settings.entry_points.clear();
  return user;
}

/// A matrix can give thousands. What only a combination of defines turns on is an inactive branch to the rest.
std::vector<std::string> FixProject::variants_to_read(const Path& path) {
  const Variants variants = workspace_.configuration_of(path, user_).variants;
  if (variants->empty()) return {""};
  std::set<std::pair<std::string_view, std::string_view>> met;
  std::vector<std::string> names;
  for (const Variant& variant : *variants) {
    const std::size_t before = met.size();
    bool is_plain = true;
    for (const auto& layer : variant.layers) {
      for (const Define& define : layer->defines) met.emplace(define.name, define.value);
      for (const std::string& name : layer->undefined) met.emplace("", name);
      for (const Assumption& stated : layer->stated) met.emplace(stated.subject, stated.value);
      is_plain &= layer->defines.empty();
    }
    if (met.size() > before || is_plain || variant.name == origin_->variant) names.push_back(variant.name);
  }
  return names;
}

Result<Reading> FixProject::read(const Path& path, const std::string& variant) {
  if (stop_.stop_requested()) return fail("the check was cancelled");
  if (has_run_out())
    return fail(
        "too many shaders depend on it to check them all while you wait; `lint --fix` has no such limit");
  Result<std::vector<Unit>> units = workspace_.read(path, settings_for(path, variant), origin_->language());
  if (!units) return std::unexpected(units.error());
  Reading reading{.units = std::move(*units)};
  for (const Unit& unit : reading.units) {
    reading.facts.push_back(analyze(unit, nullptr));
    if (tokens_left_)
      *tokens_left_ -= std::min(*tokens_left_, unit.declarations->tokens.size() + cost_of_opening);
  }
  return reading;
}

}  // namespace core
