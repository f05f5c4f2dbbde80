// The builds that a survey makes up, to read the branches that the settings leave out.
#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <ranges>

#include "core/ide/rename/survey.hpp"
#include "core/ide/rename/usage.hpp"

namespace core::renaming {
namespace {

constexpr std::size_t max_forced_builds = 2000;

/// An empty `only` is no bound.
bool is_beyond(const SourceRange& only, const SourceRange& range) { return only && !holds(only, range); }

bool exclude_each_other(std::span<const Choice> these, std::span<const Choice> those) {
  return std::ranges::find_first_of(these, those, &Choice::excludes) != these.end();
}

/// Nothing unless the clue is a declaration under a condition.
std::optional<SourceRange> extent_if_conditional(const Clue& clue, const Observation& observation) {
  const auto is_guard = [](const Choice& choice) { return !choice.section->guarded_macro.empty(); };
  if (std::ranges::all_of(clue.choices, is_guard)) return std::nullopt;
  if (clue.site != nullptr)
    return clue.site->declares.transform([](const Visibility& each) { return each.extent; });
  for (const auto& [name, extent] : observation.new_declarations) {
    if (name == clue.mention.range) return extent;
  }
  return std::nullopt;
}

}  // namespace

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
             std::ranges::contains(now.unknown, each->site, &Observation::Use::site);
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
      const bool matters = is_ours || !is_declared || contexts[at].of_group != 0 ||
                           clue.kind == Clue::Kind::include || linked_stages_.contains(from.build.path);
      if (!matters || is_read(clue, is_ours, from, contexts[at]) || is_beyond(only, clue.mention.range))
        continue;
      if (const Result<void> read = read_skipped(skipped, from, contexts[at]); !read) return read;
    }
  }
  return {};
}

/// Whether a use of a declaration in that branch could be read without it.
bool Survey::is_used_outside(Site& declaration, const Choice& choice) {
  const SourceRange text = choice.section->branches[choice.branch].text;
  const auto is_alike = [&](const Choice& other) {
    return other.branch == choice.branch && other.has_conditions_of(choice);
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

/// Of a conditional declaration that `from` has, and a name that it skips.
bool Survey::need_reading_together(const Clue& declaration, const SourceRange& extent, const Clue& other) {
  const auto is_ours = [this](const Clue& clue) { return clue.site != nullptr && has(*clue.site); };
  const bool is_name = other.kind == Clue::Kind::old_name || other.kind == Clue::Kind::new_name;
  // Outside a function, two of the old name are joined wherever one build has both.
  const bool is_in_reach = extent ? holds(extent, other.mention.range) : declaration.kind != other.kind;
  const auto has_both = [&](const Observation& each) {
    return std::ranges::contains(each.taken, &declaration) && std::ranges::contains(each.taken, &other);
  };
  return is_name && is_in_reach && is_ours(declaration) != is_ours(other) &&
         !exclude_each_other(declaration.choices, other.choices) &&
         pairs_.emplace(&declaration, &other).second && std::ranges::none_of(observations_, has_both);
}

/// A declaration under one condition may hide a name under another, or collide with it.
Result<void> Survey::read_together() {
  for (const std::size_t at : std::views::iota(0UZ, observations_.size())) {
    const Observation& from = observations_[at];
    for (const Clue* clue : from.taken) {
      const std::optional<SourceRange> extent = extent_if_conditional(*clue, from);
      for (const Observation::Skipped& skipped : from.skipped) {
        if (!extent || !need_reading_together(*clue, *extent, *skipped.clue)) continue;
        const Result<void> read = force(from, std::span{skipped.clue->choices}.subspan(skipped.first_choice));
        if (!read) return read;
      }
    }
  }
  return {};
}

/// Where a use could mean the group's declaration or another, each branch that has a say in that is read.
Result<void> Survey::read_alternatives() {
  const bool is_builtin_too = may_be_builtin_member(names_.from, *origin_->declarations->options().dialect);
  const auto is_shared = [](const Site* site) {
    return site->declares && (site->declares->is_member || !site->declares->extent);
  };
  for (const std::size_t at : std::views::iota(0UZ, observations_.size())) {
    const Observation& from = observations_[at];
    const std::vector<Site*> declarations{std::from_range, from.written | std::views::filter(is_shared)};
    std::vector<Choice> forced;
    const auto may_mean_one = [&](const Observation::Use& use, bool of_group) {
      return std::ranges::any_of(declarations,
                                 [&](Site* each) { return has(*each) == of_group && may_mean(use, *each); });
    };
    for (const auto& [use, dependence] : from.dependent) {
      const bool has_rival = may_mean_one(use, false) || (is_builtin_too && use.prefix == Prefix::dot);
      if (!has_rival || !may_mean_one(use, true)) continue;
      for (const std::vector<Choice>& choices : dependence.alternatives) {
        const Choice& last = choices.back();
        if (exclude_each_other(choices, from.build.forced)) continue;
        if (!alternatives_.emplace(last.section, last.branch, dependence.chain).second ||
            std::ranges::contains(forced, last))
          continue;
        forced.push_back(last);
        if (const Result<void> read = force(from, choices); !read) return read;
      }
    }
  }
  return {};
}

/// A branch can bear on a name in more ways than can be traced, so all are read while that is cheap.
Result<void> Survey::sweep_branches() {
  for (const std::size_t at : std::views::iota(0UZ, observations_.size())) {
    const Observation& from = observations_[at];
    if (context_of(from).of_group == 0 && !linked_stages_.contains(from.build.path)) continue;
    const std::size_t uses = boost::hash_value(std::pair{from.meanings, from.surroundings});
    for (const std::vector<Choice>& choices : from.alternatives) {
      if (swept_.size() == max_swept_branches) return {};
      if (!swept_.emplace(choices.back().section, choices.back().branch, uses).second) continue;
      if (const Result<void> read = force(from, choices); !read) return read;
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

}  // namespace core::renaming
