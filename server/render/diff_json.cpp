// The names here are public: docs/cli.md lists them. Add freely; never rename or remove.
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/model/host.hpp"
#include "server/render/diff_report.hpp"
#include "server/render/path_names.hpp"

namespace server {
namespace {

class DiffJson {
 public:
  using Json = nlohmann::ordered_json;

  [[nodiscard]] Json of(const DiffReport& report) const {
    const core::Changes& changes = report.changes;
    return {{"version", 1},
            {"base", report.commit},
            {"moved", changes.has_moves()},
            {"shaders", changes.affected_shaders().size()},
            {"structs", list_of(changes.structs)},
            {"slots", list_of(changes.slots)},
            {"files", list_of(changes.files)},
            {"builds", list_of(changes.builds)},
            {"unknown", list_of(changes.unknowns)},
            {"errors", report.errors}};
  }

 private:
  template <class Items>
  [[nodiscard]] Json list_of(const Items& items) const {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(of(item));
    return list;
  }

  template <class T>
  [[nodiscard]] Json of(const std::optional<T>& value) const {
    if constexpr (std::is_integral_v<T>) {
      return value ? Json(*value) : Json();
    } else {
      return value ? of(*value) : Json();
    }
  }

  static Json of(core::Target target) { return name_of(target); }
  static Json of(core::SlotClass slot_class) { return name_of(slot_class); }
  static Json of(const std::string& text) { return text.empty() ? Json() : Json(text); }
  static Json line_of(const core::FileLine& place) { return place.line == 0 ? Json() : Json(place.line); }
  [[nodiscard]] Json of(const core::Path& path) const {
    return path.empty() ? Json() : Json(names_.of({path, ""}));
  }

  [[nodiscard]] Json of(const core::MemberState& member) const {
    Json entry{
        {"name", member.name}, {"type", member.type}, {"offset", of(member.offset)}, {"size", of(member.size)}};
    if (member.stride) entry["stride"] = *member.stride;
    if (member.matrix_stride) {
      entry["matrix_stride"] = *member.matrix_stride;
      entry["row_major"] = member.row_major;
    }
    if (member.bit_count) entry["bits"] = {{"first", of(member.first_bit)}, {"count", *member.bit_count}};
    return entry;
  }

  [[nodiscard]] Json of(const core::MemberChange& member) const {
    return {{"change", name_of(member.kind)},
            {"name", (member.after ? member.after : member.before)->name},
            {"old", of(member.before)},
            {"new", of(member.after)}};
  }

  [[nodiscard]] Json of(const core::LayoutGroup& group) const {
    std::vector<std::string> old_rules;
    std::vector<std::string> rules;
    for (const auto& [before, after] : group.packings) {
      core::add_unique(old_rules, before);
      core::add_unique(rules, after);
    }
    return {{"old_rules", old_rules},
            {"rules", rules},
            {"targets", list_of(group.targets)},
            {"variants", group.variants},
            {"old_size", of(group.change.size_before)},
            {"size", of(group.change.size_after)},
            {"follows", group.change.follows},
            {"members", list_of(group.change.members)}};
  }

  [[nodiscard]] Json of(const core::TwinState& twin) const {
    return {{"file", of(twin.path)},
            {"type", twin.type},
            {"language", core::host_language_title(twin.path)},
            {"verdict", name_of(twin.verdict)},
            {"message", of(twin.message)}};
  }

  [[nodiscard]] Json of(const core::StructChange& change) const {
    return {{"name", change.name},
            {"old_name", of(change.old_name)},
            {"file", of(change.place.path)},
            {"line", line_of(change.place)},
            {"shaders", list_of(change.shaders)},
            {"layouts", list_of(change.layouts)},
            {"twins", list_of(change.twins)}};
  }

  [[nodiscard]] Json of(const core::SlotState& slot) const {
    return {{"kind", name_of(slot.kind)},
            {"class", of(slot.slot_class)},
            {"space", of(slot.space)},
            {"index", of(slot.index)},
            {"count", of(slot.count)}};
  }

  [[nodiscard]] Json of(const core::SlotMove& move) const {
    return {{"targets", list_of(move.targets)}, {"old", of(move.before)}, {"new", of(move.after)}};
  }

  [[nodiscard]] Json of(const core::SlotChange& change) const {
    return {{"name", change.name},
            {"file", of(change.place.path)},
            {"line", line_of(change.place)},
            {"shaders", list_of(change.shaders)},
            {"moves", list_of(change.moves)}};
  }

  [[nodiscard]] Json of(const core::FileChange& file) const {
    const char* change = file.before.empty() ? "added" : "renamed";
    return {
        {"change", file.after.empty() ? "deleted" : change}, {"old", of(file.before)}, {"new", of(file.after)}};
  }

  [[nodiscard]] Json of(const core::BuildChange& build) const {
    return {{"change", build.is_added ? "added" : "removed"},
            {"variant", of(build.variant)},
            {"target", of(build.target)},
            {"shaders", list_of(build.shaders)}};
  }

  [[nodiscard]] Json of(const std::pair<core::Unknown, core::PathSet>& each) const {
    const auto& [unknown, shaders] = each;
    return {{"kind", name_of(unknown.kind)},     {"name", of(unknown.name)},
            {"side", name_of(unknown.versions)}, {"message", unknown.why},
            {"file", of(unknown.place.path)},    {"line", line_of(unknown.place)},
            {"shaders", list_of(shaders)}};
  }

  PathNames names_;
};

}  // namespace

std::string diff_json(const DiffReport& report) {
  return DiffJson{}.of(report).dump(2, ' ', false, DiffJson::Json::error_handler_t::replace) + "\n";
}

}  // namespace server
