#include "core/ide/rename/survey.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <ranges>

#include "core/ide/rename/named_elsewhere.hpp"
#include "core/ide/rename/usage.hpp"
#include "core/project/file_kind.hpp"

namespace core::renaming {
namespace {

constexpr std::size_t max_forced_builds = 2000;

bool holds(const SourceRange& outer, const SourceRange& inner) {
  return outer.contains(*inner.file, inner.begin);
}

/// An empty `only` is no bound.
bool is_beyond(const SourceRange& only, const SourceRange& range) { return only && !holds(only, range); }

/// By where it is and what stands before it.
bool may_mean(const Observation::Unknown& use, const Site& declaration) {
  if (use.site->role == Role::condition) return declaration.role == Role::macro_name;
  const Visibility& visibility = *declaration.declares;
  if (visibility.extent && !holds(visibility.extent, use.site->range)) return false;
  if (declaration.role == Role::macro_name || use.prefix == Prefix::scope) return true;
  if (use.prefix == Prefix::dot) return visibility.is_member || visibility.is_dotted;
  return !visibility.is_member || use.is_in_type;
}

/// Those that this build could not resolve, and those that no build has.
std::vector<Observation::Unknown> unexplained_in(const Observation& observation) {
  std::vector<Observation::Unknown> all = observation.unknown;
  // A forced branch often lacks what it needs, which says nothing against another build.
  if (!observation.build.forced.empty())
    std::erase_if(all, [](const auto& each) { return each.site->is_known; });
  for (Site* site : observation.written) {
    if (!site->is_known) all.push_back({site, site->prefix});
  }
  return all;
}

/// Whether something that no shader declares could be meant.
bool may_be_foreign(const Observation::Unknown& use, const Observation& observation) {
  const ReadOptions& options = observation.build.options;
  const std::string_view name = use.site->range.text();
  if (use.prefix != Prefix::dot) return is_builtin_name(name, options) || use.site->role == Role::pragma;
  return may_be_builtin_member(name, *options.dialect) ||
         (!observation.gap.empty() && observation.build.forced.empty());
}

/// `rival` is null for something that no shader declares.
std::unexpected<Error> ambiguity(const Site& use, const Site* rival, const Observation& observation) {
  const bool has_gap = !observation.gap.empty() && observation.build.forced.empty();
  return fail(
      "the '{}' at {} cannot be resolved, and may be this one or {}. {}", use.range.text(),
      line_name_of(use.range),
      rival != nullptr ? "that at " + line_name_of(rival->range) : "one that the project does not declare",
      has_gap ? "First mend this: " + observation.gap
              : R"(Mend what is wrong there, add the "defines" that it needs, or edit it by hand)");
}

}  // namespace

Survey::Survey(Names names, const Mention& cursor, const Unit& origin, BuildReader& reader,
               std::stop_token stop)
    : names_(names),
      origin_(&origin),
      reader_(&reader),
      stop_(std::move(stop)),
      cursor_(&sites_.at(cursor)),
      clues_(names, reader, sites_) {}

std::vector<Site*> Survey::group() {
  std::vector<Site*> group;
  for (Site& site : sites_.all()) {
    if (has(site)) group.push_back(&site);
  }
  return group;
}

bool Survey::has_declaration() {
  return std::ranges::any_of(group(), [](const Site* each) { return each->declares.has_value(); });
}

PathSet Survey::files_of_group() {
  return {std::from_range,
          group() | std::views::transform([](const Site* site) { return site->range.file->path(); })};
}

Result<void> Survey::run() {
  Result<void> done = read_shader_at(origin_->declarations->main_file()->path());
  const auto grows_by = [&](const auto& step) {
    const std::pair before{observations_.size(), group().size()};
    done = done.and_then(step);
    return done && before != std::pair{observations_.size(), group().size()};
  };
  // Each step is taken only when those before it have nothing to add, so a guess is the last resort.
  while (cursor_->obstacle.empty() &&
         (grows_by([this] { return follow_group(); }) || grows_by([this] { return look_for_declaration(); }) ||
          grows_by([this] { return settle_unknown_sites(false); }))) {
  }
  return done.and_then([this] { return settle_unknown_sites(true); });
}

Result<void> Survey::follow_group() {
  const SourceRange local = has_declaration() ? local_text() : SourceRange{};
  PathSet to_read;
  if (has_declaration() && !local) {
    to_read = reader_->project().with_readers(files_of_group());
    join_stages(to_read);
  }
  return read_shaders(to_read).and_then([&] { return read_skipped_branches(local); }).and_then([&] {
    return read_without_declarations(local);
  });
}

/// A header may take it from a shader other than the origin.
Result<void> Survey::look_for_declaration() {
  return has_declaration() ? Result<void>{} : read_shaders(reader_->project().with_readers(files_of_group()));
}

/// The text of the function that the group is local to, if no other shader could read it otherwise than the
/// origin does in some branch.
SourceRange Survey::local_text() {
  SourceRange text = cursor_->range;
  for (const Site* site : group()) {
    if (site->role != Role::code || site->range.file != text.file) return {};
    if (!site->declares) continue;
    const SourceRange extent = site->declares->extent;
    if (extent.file != text.file) return {};
    text = {text.file, std::min(text.begin, extent.begin), std::max(text.end, extent.end)};
  }
  // Its head or its end may be written once in each branch.
  for (const IfSection& section : reader_->written(text.file->path()).sections()) {
    if (section.range.contains(*text.file, text.begin) != section.range.contains(*text.file, text.end - 1))
      text = {text.file, std::min(text.begin, section.range.begin), std::max(text.end, section.range.end)};
  }
  const auto brings_other_text = [&text](const Clue& clue) {
    return (clue.kind == Clue::Kind::macro || clue.kind == Clue::Kind::include) &&
           holds(text, clue.mention.range);
  };
  const bool is_alone = !clues_.is_new_name_defined() &&
                        std::ranges::none_of(clues_.in(text.file->path()), brings_other_text) &&
                        !may_defines_bring(names_, {text.file->path()}, reader_->project());
  return is_alone ? text : SourceRange{};
}

Result<void> Survey::read_shaders(const PathSet& paths) {
  // Whole shaders come first, since most headers are read as a part of one.
  std::vector<Path> ordered{std::from_range, paths};
  std::ranges::stable_partition(ordered, std::not_fn(has_header_extension));
  for (const Path& path : ordered) {
    if (has_header_extension(path) && included_.contains(path)) continue;
    if (const Result<void> read = read_shader_at(path); !read) return read;
  }
  return {};
}

Result<void> Survey::read_shader_at(const Path& path) {
  if (!read_.insert(path).second) return {};
  FixProject& project = reader_->project();
  for (const std::string& variant : project.variants_to_read(path)) {
    if (stop_.stop_requested()) return fail("it was cancelled");
    const auto units = project.workspace().read(path, project.settings_for(path, variant), origin_->language());
    if (!units) return fail("{}", units.error().message);
    const Declarations* last = nullptr;
    for (const Unit& unit : *units) {
      const Declarations& source = *unit.declarations;
      if (!unit.toolchain().has_reader || std::exchange(last, &source) == &source) continue;
      Observation& observation =
          observations_.emplace_back(observe(Build::of(unit), source, &unit, names_, *reader_, clues_, sites_));
      for (const LexedRef& lexed : source.sources.files) included_.insert(lexed->file->path());
      if (observation.links.empty() || unit.borrows_context()) continue;
      observation.other_stages = project.other_stages_of(analyze(unit, nullptr)).possible;
    }
  }
  return {};
}

/// Joins what the stages that have been read link by name, and adds the others to `to_read`.
void Survey::join_stages(PathSet& to_read) {
  for (const Observation& ours : observations_) {
    for (const Observation::Link& link : ours.links) {
      if (link.site == nullptr || !has(*link.site)) continue;
      to_read.insert_range(ours.other_stages);
      for (const Observation& theirs : observations_) {
        if (!ours.other_stages.contains(theirs.build.path)) continue;
        for (const Observation::Link& other : theirs.links) {
          if (other.linkage != link.linkage) continue;
          if (other.site != nullptr) {
            link.site->join(*other.site);
            continue;
          }
          link.site->obstacle = fmt::format(
              "another stage has {} called '{}' at {}, and the two would be linked. Choose another name",
              other.linkage, names_.to, line_name_of(other.range));
        }
      }
    }
  }
}

Survey::Context Survey::context_of(const Observation& observation) const {
  Context context{.of_name = 1};
  for (Site* site : observation.declarations) {
    if (has(*site)) boost::hash_combine(context.of_group, site);
    if (!site->declares->extent) boost::hash_combine(context.of_name, site);
  }
  const SourceFile* last = nullptr;
  for (const Clue* clue : observation.taken) {
    if (clue->kind == Clue::Kind::macro && std::exchange(last, clue->mention.range.file) != last)
      boost::hash_combine(context.of_name, last);
  }
  return context;
}

void Survey::note_as_read(const Clue& clue, const Context& context) {
  read_clues_.emplace(&clue, context.of_group);
  read_clues_.emplace(&clue, context.of_name);
}

/// Gives the context of each.
std::vector<Survey::Context> Survey::note_taken_clues() {
  std::vector<Context> contexts;
  for (const Observation& observation : observations_) {
    const Context& context = contexts.emplace_back(context_of(observation));
    if (!observation.build.forced.empty()) continue;
    for (const Clue* clue : observation.taken) note_as_read(*clue, context);
    if (context.of_group != 0) forced_clues_.insert_range(observation.taken);
  }
  return contexts;
}

/// `is_ours` when it is the group's, or may bring a name that is.
bool Survey::is_read(const Clue& clue, bool is_ours, const Observation& from, const Context& context) const {
  // Else the builds would multiply with each level.
  if (!from.build.forced.empty()) return forced_clues_.contains(&clue);
  const bool goes_by_name = is_ours || clue.mention.role == Role::macro_body;
  return read_clues_.contains({&clue, goes_by_name ? context.of_name : context.of_group});
}

Result<void> Survey::read_skipped(const Observation::Skipped& skipped, const Observation& from,
                                  const Context& context) {
  const Clue* clue = skipped.clue;
  return force(from, std::span{clue->choices}.subspan(skipped.first_choice)).transform([&] {
    const Observation& now = observations_.back();
    std::vector<const Clue*> taken = now.taken;
    // One that came along, and made no sense, gets a build of its own.
    std::erase_if(taken, [&](const Clue* each) {
      return each->choices != clue->choices &&
             std::ranges::contains(now.unknown, each->site, &Observation::Unknown::site);
    });
    taken.push_back(clue);
    for (const Clue* each : taken) note_as_read(*each, context);
    forced_clues_.insert_range(taken);
  });
}

/// With `only`, just those in that text.
Result<void> Survey::read_skipped_branches(const SourceRange& only) {
  const bool is_declared = has_declaration();
  const bool is_in_macro = std::ranges::contains(group(), Role::macro_body, &Site::role);
  const std::vector<Context> contexts = note_taken_clues();
  for (std::size_t at = 0; at < contexts.size(); ++at) {
    const Observation& from = observations_[at];
    // First the cursor's own, which may show that few others matter.
    const auto own = std::ranges::find(from.skipped, cursor_, [](const auto& each) { return each.clue->site; });
    if (!is_declared && own != from.skipped.end() && !forced_clues_.contains(own->clue))
      return read_skipped(*own, from, contexts[at]);
    for (const Observation::Skipped& skipped : from.skipped) {
      const Clue& clue = *skipped.clue;
      const bool is_ours =
          clue.site != nullptr ? has(*clue.site) : clue.kind == Clue::Kind::macro && is_in_macro;
      const bool matters =
          is_ours || !is_declared || contexts[at].of_group != 0 || clue.kind == Clue::Kind::include;
      if (!matters || is_read(clue, is_ours, from, contexts[at]) || is_beyond(only, clue.mention.range))
        continue;
      if (const Result<void> read = read_skipped(skipped, from, contexts[at]); !read) return read;
    }
  }
  return {};
}

/// Whether a use of a declaration in that branch could be read without it.
bool Survey::is_used_outside(Site& declaration, const Choice& choice) {
  const auto& [directive, text] = choice.section->branches[choice.branch];
  const auto is_alike = [&](const Choice& other) {
    return other.branch == choice.branch &&
           spell(other.section->branches.front().directive) ==
               spell(choice.section->branches.front().directive) &&
           spell(other.section->branches[other.branch].directive) == spell(directive);
  };
  return std::ranges::any_of(sites_.all(), [&](Site& site) {
    return site.is_joined_to(declaration) && !holds(text, site.range) &&
           std::ranges::none_of(reader_->written(site.range.file->path()).choices_at(site.range.begin),
                                is_alike);
  });
}

Result<void> Survey::read_without(const Clue& declaration, const Observation& from) {
  const SourceRange extent = declaration.site->declares->extent;
  for (const Choice& choice : declaration.choices) {
    const IfSection& section = *choice.section;
    const std::size_t last = section.branches.size() - (section.has_else() ? 1 : 0);
    const Choice other{&section, choice.branch == last ? 0 : last};
    if (!section.guarded_macro.empty() || (extent && holds(section.range, extent)) || other.is_for_cpp() ||
        left_out_.contains(&section) || !is_used_outside(*declaration.site, choice))
      continue;
    left_out_.insert(&section);
    if (const Result<void> forced = force(from, {&other, 1}); !forced) return forced;
  }
  return {};
}

/// Without a declaration that is under a condition, its uses may mean another. Either may be the group's.
Result<void> Survey::read_without_declarations(const SourceRange& only) {
  // By position, since more are added meanwhile.
  for (const std::size_t at : std::views::iota(0UZ, observations_.size())) {
    if (context_of(observations_[at]).of_group == 0) continue;
    for (const Clue* clue : observations_[at].taken) {
      Site* site = clue->site;
      if (site == nullptr || !site->declares || (site->declares->is_member && !has(*site)) ||
          is_beyond(only, site->range))
        continue;
      if (const Result<void> read = read_without(*clue, observations_[at]); !read) return read;
    }
  }
  return {};
}

Result<void> Survey::force(const Observation& from, std::span<const Choice> choices) {
  if (stop_.stop_requested()) return fail("it was cancelled");
  if (++forced_builds_ > max_forced_builds)
    return fail("its inactive branches need more than {} builds to be read. Edit it by hand",
                max_forced_builds);
  Build build = from.build;
  for (const Choice& choice : choices) {
    std::erase_if(build.forced, [&choice](const Choice& each) { return each.section == choice.section; });
    build.forced.push_back(choice);
    choice.assume(build.options.defines, std::array{names_.from, names_.to});
  }
  const std::shared_ptr<const Declarations> source = reader_->read(build);
  Observation observation = observe(std::move(build), *source, nullptr, names_, *reader_, clues_, sites_);
  observation.other_stages = from.other_stages;
  if (!observation.links.empty() && observation.other_stages.empty()) {
    const ReadOptions& options = source->options();
    observation.other_stages =
        reader_->project()
            .other_stages_of({.file = source->main_file(), .entry_points = {{"main", options.stage}}})
            .possible;
  }
  observations_.push_back(std::move(observation));
  return {};
}

/// For a cursor that no build explains. The guess is then settled like any other.
void Survey::guess_declaration() {
  for (const Observation& observation : observations_) {
    for (const Observation::Unknown& use : unexplained_in(observation)) {
      for (Site* declaration : observation.declarations) {
        if (use.site == cursor_ && may_mean(use, *declaration)) return cursor_->join(*declaration);
      }
    }
  }
}

/// A site that could mean both something in the group and something outside it is an error, but only once the
/// group has stopped growing.
Result<void> Survey::settle_unknown_sites(bool is_last_time) {
  if (!has_declaration()) {
    guess_declaration();
    return {};
  }
  for (const Observation& observation : observations_) {
    for (const Observation::Unknown& use : unexplained_in(observation)) {
      Site* ours = nullptr;
      Site* other = nullptr;
      for (Site* declaration : observation.declarations) {
        if (may_mean(use, *declaration)) (has(*declaration) ? ours : other) = declaration;
      }
      if (ours == nullptr && (other == nullptr || !has(*use.site) || use.site->is_known)) continue;
      if (other == nullptr && !may_be_foreign(use, observation)) {
        use.site->join(*ours);
      } else if (is_last_time) {
        return ambiguity(*use.site, other, observation);
      }
    }
  }
  return {};
}

}  // namespace core::renaming
