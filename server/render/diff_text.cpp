// A report of `diff` is a list of lines whose first character says what each is, as in a patch: `+` came, `-`
// went, `~` moved, `!` needs mending and `?` is unknown. Markdown has them in a code block, where no name of
// the user's can become markup, a link or a mention.
#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <ranges>
#include <span>

#include "core/base/text.hpp"
#include "core/model/host.hpp"
#include "server/render/diff_members.hpp"
#include "server/render/diff_report.hpp"
#include "server/render/page.hpp"
#include "server/render/path_names.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

bool only_follows(const core::StructChange& change) {
  return std::ranges::none_of(change.layouts,
                              [](const core::LayoutGroup& group) { return group.change.follows.empty(); });
}

std::string target_names(const std::set<core::Target>& targets) {
  return core::join(targets | std::views::transform(core::name_of<core::Target>), ", ");
}

/// The packings, and as much more as tells this group from the struct's others.
std::string group_label(const core::LayoutGroup& group, const core::StructChange& change) {
  std::vector<std::string> packings;
  for (const auto& [before, after] : group.packings)
    packings.push_back(before == after ? after : fmt::format("{} -> {}", before, after));
  std::string label = core::join(packings, ", ");
  const auto has_rival = [&](auto core::LayoutGroup::* part) {
    return std::ranges::any_of(change.layouts, [&](const core::LayoutGroup& other) {
      return other.packings == group.packings && other.*part != group.*part;
    });
  };
  if (has_rival(&core::LayoutGroup::targets)) label += " on " + target_names(group.targets);
  if (has_rival(&core::LayoutGroup::variants) && !group.variants.empty())
    label += " in " + core::join_some(group.variants, 2);
  return label;
}

std::string slot_state_text(const core::SlotState& state, bool with_kind) {
  std::string text =
      slot_text({.kind = state.kind, .slot = {state.slot_class, state.space, state.index, state.count}});
  if (text.empty()) text = "no slot";
  return with_kind && core::takes_descriptor(state.kind) ? fmt::format("{} at {}", name_of(state.kind), text)
                                                         : text;
}

std::string slot_move_text(const core::SlotMove& move) {
  if (!move.before) return "added at " + slot_state_text(*move.after, false);
  if (!move.after) return "removed from " + slot_state_text(*move.before, false);
  const bool with_kind = move.before->kind != move.after->kind;
  return slot_state_text(*move.before, with_kind) + " -> " + slot_state_text(*move.after, with_kind);
}

/// All that is unknown for one reason.
struct UnknownGroup {
  core::Unknown unknown;
  std::set<std::string> names;
  core::PathSet shaders;
};

std::vector<UnknownGroup> grouped(const std::vector<std::pair<core::Unknown, core::PathSet>>& unknowns) {
  std::map<core::Unknown, UnknownGroup> groups;
  for (const auto& [unknown, shaders] : unknowns) {
    core::Unknown reason = unknown;
    reason.name.clear();
    UnknownGroup& group = groups.try_emplace(reason, reason).first->second;
    group.names.insert(unknown.name);
    group.shaders.insert_range(shaders);
  }
  return {std::from_range, groups | std::views::values};
}

class DiffLines {
 public:
  DiffLines(const DiffReport& report, Markup markup) : report_(&report), markup_(markup) {
    const core::Changes& changes = report.changes;
    for (const core::StructChange& each : changes.structs) {
      if (!only_follows(each)) add_struct(each);
    }
    add_followers();
    for (const core::SlotChange& each : changes.slots) add_slot(each);
    for (const core::FileChange& each : changes.files) add_file(each);
    add_some(changes.builds, "~", "variants or targets that came or went",
             [this](const core::BuildChange& build) { add_build(build); });
    const std::vector<UnknownGroup> groups = grouped(changes.unknowns);
    const auto first_other = std::ranges::find_if(
        groups, [](const UnknownGroup& group) { return group.unknown.kind != core::UnknownKind::broken; });
    const auto add_group = [this](const UnknownGroup& group) { add_unknown(group); };
    add_some(std::span{groups.begin(), first_other}, "!", "new errors", add_group);
    add_some(std::span{first_other, groups.end()}, "?", "unknowns", add_group);
  }

  [[nodiscard]] std::string str() const { return core::join(lines_ | std::views::transform(printable), "\n"); }

 private:
  static constexpr std::size_t most_alike = 3;

  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    lines_.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  void add_some(const auto& items, std::string_view mark, std::string_view others, const auto& add_one) {
    const std::size_t count = std::ranges::size(items);
    const std::size_t shown = count > most_alike + 1 ? most_alike : count;
    for (const auto& item : items | std::views::take(shown)) add_one(item);
    if (shown < count) add("{} and {} more {}; --format json lists all", mark, count - shown, others);
  }

  [[nodiscard]] std::string path_text(const core::Path& path) const {
    const core::SourceFile file{path, ""};
    return markup_ == Markup::markdown ? names_.in_repository(file) : names_.of(file);
  }

  [[nodiscard]] std::string place_text(const core::FileLine& place) const {
    return place.line == 0 ? path_text(place.path) : fmt::format("{}:{}", path_text(place.path), place.line);
  }

  [[nodiscard]] std::string shader_names(const core::PathSet& shaders) const {
    return core::join_some(
        shaders | std::views::transform([this](const core::Path& path) { return path_text(path); }),
        most_alike);
  }

  [[nodiscard]] std::string title_of(const core::StructChange& change) const {
    return fmt::format("{}{} ({}), in {}", change.name,
                       change.old_name.empty() ? "" : ", was " + change.old_name, place_text(change.place),
                       counted(change.shaders.size(), "shader"));
  }

  void add_struct(const core::StructChange& change) {
    const bool has_one = change.layouts.size() == 1;
    if (!has_one) add("  {}", title_of(change));
    add_some(change.layouts, "~", "layouts of it", [&](const core::LayoutGroup& group) {
      const std::string size = size_change_text(group.change);
      add("  {}{}under {}", has_one ? title_of(change) + ": " : " ", size.empty() ? "" : size + " ",
          group_label(group, change));
      lines_.append_range(member_change_lines(group.change));
    });
    add_twins(change);
  }

  /// An outer struct that only moves because an inner one did takes one line.
  void add_followers() {
    std::vector<const core::StructChange*> quiet;
    for (const core::StructChange& each : report_->changes.structs) {
      if (!only_follows(each)) continue;
      if (std::ranges::contains(each.twins, core::TwinVerdict::differs, &core::TwinState::verdict)) {
        add_follower(each);
      } else {
        quiet.push_back(&each);
      }
    }
    add_some(quiet, "~", "structs that follow them",
             [this](const core::StructChange* each) { add_follower(*each); });
  }

  void add_follower(const core::StructChange& change) {
    std::set<std::string> causes;
    std::vector<std::string> sizes;
    for (const core::LayoutGroup& group : change.layouts) {
      causes.insert_range(group.change.follows);
      const std::string size = size_change_text(group.change);
      if (!size.empty()) core::add_unique(sizes, size);
    }
    add("~ {}: follows {}{}{}", title_of(change), core::join_some(causes, most_alike),
        sizes.empty() ? "" : "; ", core::join_some(sizes, most_alike));
    add_twins(change);
  }

  void add_twins(const core::StructChange& change) {
    for (const core::TwinState& twin : change.twins) {
      if (twin.verdict == core::TwinVerdict::agrees) continue;
      const bool differs = twin.verdict == core::TwinVerdict::differs;
      add("{}   the {} twin {} in {} {}: {}", differs ? '!' : '?', core::host_language_title(twin.path),
          twin.type, path_text(twin.path), differs ? "did not follow" : "is not checked", twin.message);
    }
  }

  void add_slot(const core::SlotChange& change) {
    std::vector<std::string> moves;
    for (const core::SlotMove& move : change.moves)
      moves.push_back(fmt::format("{} on {}", slot_move_text(move), target_names(move.targets)));
    char mark = '~';
    if (std::ranges::none_of(change.moves, [](const core::SlotMove& move) { return move.before.has_value(); }))
      mark = '+';
    if (std::ranges::none_of(change.moves, [](const core::SlotMove& move) { return move.after.has_value(); }))
      mark = '-';
    add("{} {} ({}), in {}: {}{}", mark, change.name, place_text(change.place),
        counted(change.shaders.size(), "shader"), core::join(moves | std::views::take(most_alike), "; "),
        moves.size() > most_alike ? fmt::format("; and {} more", moves.size() - most_alike) : "");
  }

  void add_file(const core::FileChange& file) {
    if (file.before.empty()) return add("+ {} is a new file", path_text(file.after));
    if (file.after.empty()) return add("- {} was deleted", path_text(file.before));
    add("~ {} was renamed to {}", path_text(file.before), path_text(file.after));
  }

  void add_build(const core::BuildChange& build) {
    add("{} {} was {} {}", build.is_added ? '+' : '-',
        build.target ? fmt::format("the target {}", name_of(*build.target))
                     : fmt::format("the variant '{}'", build.variant),
        build.is_added ? "added to" : "removed from", shader_names(build.shaders));
  }

  void add_unknown(const UnknownGroup& group) {
    const auto& [unknown, names, shaders] = group;
    using enum core::UnknownKind;
    if (unknown.kind == broken)
      return add("! {} no longer compile{}, so more may have moved: {}: {}", shader_names(shaders),
                 shaders.size() == 1 ? "s" : "", place_text(unknown.place), unknown.why);
    std::string when = "in both versions";
    if (unknown.versions != core::Versions::both)
      when = unknown.versions == core::Versions::before ? "at " + report_->base : "now";
    if (unknown.kind == shader)
      return add("? the layouts and slots of {} are unknown {}: {}", shader_names(shaders), when, unknown.why);
    add("? the {} of {} in {} is unknown {}: {}", name_of(unknown.kind), core::join_some(names, most_alike),
        shader_names(shaders), when, unknown.why);
  }

  const DiffReport* report_;
  Markup markup_;
  PathNames names_;
  std::vector<std::string> lines_;
};

/// It has no text of the user's but `base`.
std::string diff_summary(const core::Changes& changes, const std::string& base) {
  std::vector<std::string> changed;
  if (!changes.structs.empty()) changed.push_back(counted(changes.structs.size(), "struct"));
  if (!changes.slots.empty()) changed.push_back(counted(changes.slots.size(), "slot"));
  std::string text = fmt::format("No byte or slot {} since {}",
                                 changes.unknowns.empty() ? "moved" : "is known to have moved", base);
  if (!changed.empty())
    text = fmt::format("{} changed since {}, in {}{}", core::join(changed, " and "), base,
                       counted(changes.affected_shaders().size(), "shader"),
                       changes.has_moves() || !changes.unknowns.empty() ? "" : "; no byte moved");
  std::set<std::pair<core::Path, std::string>> stale;
  for (const core::StructChange& each : changes.structs) {
    for (const core::TwinState& twin : each.twins) {
      if (twin.verdict == core::TwinVerdict::differs) stale.emplace(twin.path, twin.type);
    }
  }
  if (!stale.empty()) text += fmt::format("; {} did not follow", counted(stale.size(), "twin"));
  core::PathSet unsure;
  for (const core::PathSet& shaders : changes.unknowns | std::views::values) unsure.insert_range(shaders);
  if (!unsure.empty())
    text += fmt::format("; {} could not be compared in full", counted(unsure.size(), "shader"));
  return text;
}

}  // namespace

std::string diff_text(const DiffReport& report) {
  const std::string lines = DiffLines{report, Markup::plain}.str();
  return lines.empty() ? ""
                       : fmt::format("{}\n{}\n", lines, printable(diff_summary(report.changes, report.base)));
}

std::string diff_markdown(const DiffReport& report) {
  constexpr std::size_t short_commit = 10;
  const std::string lines = DiffLines{report, Markup::markdown}.str();
  if (lines.empty()) return {};
  Page page{Markup::markdown};
  page.text(diff_summary(report.changes, report.commit.substr(0, short_commit)) + ".");
  page.code("diff", lines);
  return fmt::format("### Shader layouts\n\n{}\n", page.str());
}

}  // namespace server
