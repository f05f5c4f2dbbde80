// The part of Documents that decides in which shader, variant and target a file is shown.
//
// An include has other offsets in each shader and variant, so it keeps those from which the user came. LSP does
// not say where that was, but it shows: a definition was asked for there, or it is the open shader that was
// used last. Once a file has a referral, only going to a definition in it changes that, so its numbers do not
// move while the user switches between tabs.
#include <algorithm>
#include <ranges>

#include "core/project/configuration.hpp"
#include "core/project/file_kind.hpp"
#include "core/project/include_scan.hpp"
#include "server/lsp/documents.hpp"

namespace server {
namespace {

/// The target and the variant of `above`, or else of `below`.
Choices overlaid(const Choices& below, const Choices& above) {
  return {.target = above.target ? above.target : below.target,
          .variant = above.variant.empty() ? below.variant : above.variant};
}

const core::Path& shader_of(const Document& document) {
  return document.units.front().declarations->main_file()->path();
}

bool names_file(std::string_view text, const core::Path& path) {
  return std::ranges::any_of(core::scan_includes(text), [&path](const core::ScannedInclude& each) {
    return core::include_key_of(each.name) == core::include_key_of(path.name());
  });
}

}  // namespace

void Documents::choose(const std::string& uri, Choices choices) {
  const core::Path path = path_of(uri);
  choices_[path] = std::move(choices);
  for (Document& document : documents_ | std::views::values) {
    if (document.path != path && document.referral.shader != path && choices_for(document.path).context != path)
      continue;
    document.importer.reset();
    invalidate(document);
  }
}

Choices Documents::choices_for(const core::Path& path) const {
  const auto found = choices_.find(path);
  return found != choices_.end() ? found->second : Choices{};
}

core::UserSettings Documents::settings_for(const Document& document) const {
  return settings_with(choices_for(document.path));
}

core::UserSettings Documents::settings_with(const Choices& choices) const {
  core::UserSettings settings = settings_;
  if (!choices.variant.empty()) settings.variant = choices.variant;
  if (choices.target) {
    settings.settings.targets = std::vector{*choices.target};
    settings.settings.state({"targets", std::string{name_of(*choices.target)}, "picked in the editor"});
  }
  if (choices.context.empty()) return settings;
  settings.settings.context = choices.context;
  settings.settings.state({"context", choices.context.text(), "picked in the editor"});
  return settings;
}

core::Referrer Documents::referrer_of(const Document& document) const {
  const Choices own = choices_for(document.path);
  if (!own.context.empty())
    return {own.context, settings_with(overlaid(choices_for(own.context), own)), "picked in the editor", true};
  const Referral& referral = document.referral;
  const Choices inherited = overlaid(choices_for(referral.shader), referral.on_the_way);
  return {referral.shader, settings_with(overlaid(inherited, own)), "you came from there",
          referral.is_followed};
}

Referral Documents::referral_from(const Document& from, const core::Path& to, bool is_followed) const {
  const auto reader =
      std::ranges::find_if(from.units, [&to](const core::Unit& unit) { return reads(unit, to); });
  if (reader == from.units.end() || to == from.path || to == shader_of(from)) return {};
  Referral referral{
      .shader = shader_of(from), .is_included = includes(*reader, to), .is_followed = is_followed};
  if (is_module(*reader)) {
    // A module only passes on its own importer.
    referral.shader = from.importer && !from.importer->empty() ? *from.importer : from.referral.shader;
    referral.is_included = false;
    if (referral.shader.empty()) return {};
  }
  if (referral.shader == from.path) {
    const bool is_shader = is_followed ? !core::has_header_extension(from.path) : !may_be_included(*reader);
    return is_shader ? referral : Referral{};
  }
  const bool has_same_shader = referral.shader == from.referral.shader;
  referral.on_the_way =
      overlaid(has_same_shader ? from.referral.on_the_way : Choices{}, choices_for(from.path));
  // Nobody has picked a variant, but the first does not include `from`.
  const core::Variant* usual = reader->configuration->variant(referrer_of(from).user.variant);
  if (usual != nullptr && usual->name != reader->variant) referral.on_the_way.variant = reader->variant;
  return referral;
}

void Documents::note_use(const core::Path& path) {
  if (jump_ && jump_->from != path) jump_.reset();
  if (const auto found = documents_.find(path); found != documents_.end())
    found->second.last_used = ++generations_;
}

void Documents::note_jump(const Document& from, const core::PathSet& targets) {
  jump_ = {.from = from.path};
  for (const core::Path& target : targets) {
    Referral referral = referral_from(from, target, true);
    if (referral.shader.empty()) continue;
    const bool had_context = !std::exchange(choices_[target].context, {}).empty();
    const auto open = documents_.find(target);
    if (open == documents_.end()) {
      jump_->to.emplace(target, std::move(referral));
    } else if (had_context || open->second.referral != referral) {
      refer(open->second, std::move(referral));
    }
  }
}

Referral Documents::referral_on_opening(const core::Path& path) {
  if (jump_ && jump_->to.contains(path)) return jump_->to.at(path);
  Referral latest;
  std::uint64_t when = 0;
  for (Document& document : documents_ | std::views::values) {
    if (document.last_used < when) continue;
    if (document.is_stale && names_file(overlays().at(document.path)->text(), path)) read(document);
    Referral referral = referral_from(document, path, false);
    if (referral.shader.empty()) continue;
    latest = std::move(referral);
    when = document.last_used;
  }
  return latest;
}

/// For those that were opened before it, as when an editor restores its tabs.
void Documents::adopt_files_of(const Document& shader) {
  if (shader.units.empty() || shader.units.front().borrows_context() || may_be_included(shader.units.front()))
    return;
  for (Document& document : documents_ | std::views::values) {
    if (!document.referral.shader.empty()) continue;
    Referral referral = referral_from(shader, document.path, false);
    if (referral.shader.empty()) continue;
    const bool is_whole = !document.units.empty() && !document.units.front().borrows_context() &&
                          !may_be_included(document.units.front());
    if (!is_whole) refer(document, std::move(referral));
  }
}

void Documents::refer(Document& document, Referral referral) {
  const bool was_included =
      document.referral.is_included || (!document.units.empty() && document.units.front().borrows_context());
  document.referral = std::move(referral);
  document.importer.reset();
  if (was_included || document.referral.is_included) return invalidate(document);
  // What a module says by itself is as it was.
  expire_imported(document);
  with_expired_importer_.insert(document.path);
}

}  // namespace server
