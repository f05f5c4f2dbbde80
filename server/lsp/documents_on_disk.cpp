// The part of Documents that notices changes on disk.
//
// DiskWatch reports a change to any input of a document, and also reports when in doubt. So a report only makes
// the document suspect, and it is compared with the disk when its turn comes or a request needs it.
#include <algorithm>
#include <ranges>

#include "core/project/configuration.hpp"
#include "core/workspace/inputs.hpp"
#include "server/lsp/documents.hpp"

namespace server {
namespace {

bool rests_on_project(const Document& document) {
  return document.units.empty() || std::ranges::any_of(document.units, &core::Unit::rests_on_project);
}

}  // namespace

void Documents::suspect(const core::Path& path) {
  const auto found = documents_.find(path);
  if (found == documents_.end()) return;
  enqueue(found->second);
  found->second.is_suspect = true;
}

void Documents::bring_up_to_date(Document& document) {
  // First, or an edit would count as a change on disk, and cost the snapshot.
  read(document);
  if (!document.is_suspect) return;
  const auto is_outdated = [this](const core::Unit& unit) { return workspace_.is_outdated(unit); };
  if (std::ranges::any_of(document.units, is_outdated)) {
    invalidate(document);
  } else if (document.imported && std::ranges::any_of(document.imported->units, is_outdated)) {
    expire_imported(document);
  }
  document.is_suspect = false;
  // Even if it is as it was, there may be a new folder in which a missing include could appear.
  with_new_inputs_.insert(document.path);
  read(document);
}

void Documents::compare_projects_with_disk() {
  are_projects_suspect_ = false;
  if (std::ranges::none_of(documents_ | std::views::values, rests_on_project) || !workspace_.refresh_projects())
    return;
  for (Document& document : documents_ | std::views::values | std::views::filter(rests_on_project)) {
    document.importer.reset();
    invalidate(document);
  }
}

void Documents::tick() {
  for (const core::Path& path : has_new_text_ ? core::PathSet{} : std::exchange(with_expired_importer_, {})) {
    if (const auto found = documents_.find(path); found != documents_.end()) listener_(found->second);
  }
  // Unsaved text changes what includes what, and what the other stages read, with no trace on disk.
  if (has_new_text_ || are_projects_suspect_) compare_projects_with_disk();
  if (std::exchange(has_new_text_, false)) stages_.check_all();
  if (with_new_inputs_.empty()) return;
  for (const core::Path& path : std::exchange(with_new_inputs_, {})) {
    const auto found = documents_.find(path);
    if (found == documents_.end()) continue;
    std::vector<core::Unit> units = found->second.units;
    if (found->second.imported) units.append_range(found->second.imported->units);
    watch_->set_inputs(found->second.subscriber, [units = std::move(units), beyond = stages_.inputs(path)] {
      core::PathSet inputs = core::inputs_of(units);
      inputs.merge(beyond());
      return inputs;
    });
  }
  const bool needs_project = std::ranges::any_of(documents_ | std::views::values, rests_on_project);
  watch_->set_inputs(project_subscriber_,
                     [inputs = needs_project ? workspace_.project_inputs() : std::vector<core::Path>{}] {
                       return core::PathSet{std::from_range, inputs};
                     });
}

bool Documents::is_settled() const {
  const auto awaits_importer = [](const Document& document) {
    return document.imported && !document.imported->is_stale && !document.imported->is_checked;
  };
  if (std::ranges::any_of(documents_ | std::views::values, awaits_importer)) return false;
  return pending_count() == 0 && with_expired_importer_.empty() && queue_.empty() && !has_new_text_ &&
         !are_projects_suspect_ && with_new_inputs_.empty();
}

core::PathSet Documents::project_roots() const {
  core::PathSet roots;
  for (const Document& document : documents_ | std::views::values) {
    if (!document.units.empty()) roots.insert(document.units.front().configuration->root);
  }
  return roots;
}

}  // namespace server
