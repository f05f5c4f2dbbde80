// Each shader that may read an edited file is read once for all the fixes, and then forgotten, so that memory
// does not grow with the project. A second pass reads those that may have a copy of a changed buffer.
#include "core/fixes/fix_check.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/text.hpp"
#include "core/fixes/aliases.hpp"
#include "core/fixes/binding_fixes.hpp"
#include "core/fixes/copies.hpp"
#include "core/fixes/edit_effects.hpp"
#include "core/fixes/other_builds.hpp"
#include "core/fixes/positional_use.hpp"
#include "core/languages/edit_spelling.hpp"
#include "core/languages/language.hpp"
#include "core/layout/layout_numbers.hpp"
#include "core/project/file_kind.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

/// It means the same in every reading, which a range does not.
using FileOffset = std::pair<Path, SourceOffset>;

FileOffset file_offset_of(const SourceRange& range) { return {range.file->path(), range.begin}; }

bool spell_alike(Language one, Language other) {
  return one == other || (!traits_of(one).family.empty() && traits_of(one).family == traits_of(other).family);
}

bool enables_extension(const Declarations& source, std::string_view extension) {
  bool is_enabled = false;
  visit_lines(source, source.modules.back(), [&](Tokens line) {
    if (directive_of(line) == "extension" && line.size() > 2 && line[2].is(extension))
      is_enabled = !line.back().is("disable");
    return true;
  });
  return is_enabled;
}

/// All that the effect of an edit on a shader depends on. Most of those that include a header have the same.
std::string summary_of(const Reading& reading, const AffectedTypes& affected) {
  const auto has_budget = [](const EntryUse& use) { return use.root_signature || !use.memory.empty(); };
  std::string summary;
  for (const ShaderFacts& facts : reading.facts) {
    // What else such a shader has decides whether the struct still fits.
    if (std::ranges::any_of(facts.uses, has_budget)) return reading.path().text() + facts.variant;
    summary +=
        fmt::format("\n{} {} {}", name_of(facts.language), name_of(facts.target), facts.targets_are_guessed);
    for (const Resource& buffer : facts.resources) {
      if (!buffer.layout || !affected.includes(*buffer.layout->root->type)) continue;
      summary += fmt::format("\n{} {} {}", name_of(buffer.kind), buffer.layout->packing,
                             buffer.layout->size.value_or(0));
      for (const LayoutNumber& number : numbers_of(*buffer.layout)) {
        summary += fmt::format(" {} {} {}", number.path, number.value.value_or(0),
                               number.member != nullptr ? number.member->layout->type->name : "");
      }
    }
  }
  return summary;
}

/// The check of one fix.
class FixCheck {
 public:
  FixCheck(Fix& fix, const FixContext& context, FaultFinder faults_in)
      : fix_(&fix), context_(&context), project_(context.project), faults_in_(faults_in) {}

  /// Once a step has failed, no other is taken.
  void step(const std::function<Result<void>()>& check) {
    if (!fix_->edits) return;
    if (const Result<void> passed = check(); !passed) fix_->edits = std::unexpected(passed.error());
  }
  [[nodiscard]] bool is_open() const { return fix_->edits.has_value(); }
  [[nodiscard]] const PathSet& to_read() const { return to_read_; }

  Result<void> start() {
    for (const TextEdit& edit : *fix_->edits) {
      const SourceFile& file = *edit.range.file;
      if (edited_.contains(file.path())) continue;
      if (const Result<void> ours = project_->check_is_ours(file.path()); !ours) return ours;
      const FileRef now = project_->workspace().files().load_if_present(file.path());
      if (!now || now->text() != file.text()) return fail("{} has just changed: try again", file.path().name());
      edited_.insert_range(project_->includes().hard_links_of(file.path()));
    }
    // A new slot is chosen with all other shaders in view, and a marked index keeps its value.
    if (fix_->change == Change::slot || (fix_->change == Change::code && fix_->extension.empty())) return {};
    to_read_ = project_->with_readers(edited_);
    to_read_.insert(context_->source->main_file()->path());
    if (fix_->change == Change::code) return {};

    for (const Type* type : fix_->types) {
      if (!type->end) return fail("'{}' is not a plain declaration", type->name);
      for (const Path& path : project_->includes().hard_links_of(type->end.file->path()))
        changed_ends_.emplace(path, type->end.begin);
      changed_names_.insert(type->name);
    }
    return check_no_host_includes();
  }

  Result<void> check_reader(const Reading& reading) {
    if (fix_->change == Change::code) return check_extension(reading);
    for (const auto& [unit, facts] : std::views::zip(reading.units, reading.facts)) {
      const Declarations& source = *unit.declarations;
      const AffectedTypes affected = affected_in(source, facts);
      const WrittenCode code = project_->written_code_of(source);
      if (affected.changed.empty()) {
        note_possible_reader(source, code);
        continue;
      }
      if (const Result<void> allowed = check_uses(affected, source, facts); !allowed) return allowed;
      note_inactive_code(affected, source, code);
      copies_.add_original(facts, affected, *project_);
      is_in_storage_ |= std::ranges::any_of(affected.buffers, is_storage, &Resource::kind);

      const Result<bool> is_resized = try_edits(reading, affected);
      if (!is_resized) return std::unexpected(is_resized.error());
      // No order of members is right for some defines only.
      if (fix_->change == Change::order) continue;
      const bool with_outer = fix_->is_safe && *is_resized && &facts == &reading.facts.front();
      if (const Result<void> fixed = check_members_are_fixed(*fix_, affected, with_outer, code, source); !fixed)
        return fixed;
    }
    return {};
  }

  Result<void> finish_readers() {
    to_read_.clear();
    if (fix_->types.empty()) return {};
    for (const auto& [place, line] : in_inactive_code_) {
      if (!in_active_code_.contains(place))
        return fail("the inactive code at {} may depend on '{}'", line, fix_->types.front()->name);
    }
    // Interface blocks are linked by their members' names and qualifiers. Elsewhere only the bytes matter.
    if (!fix_->is_safe || moves_bytes_ || context_->first().language_traits().has_interface_blocks)
      to_read_ = copies_.candidates(edited_, *project_);
    return {};
  }

  Result<void> check_for_copy(const Reading& reading) {
    for (const auto& [unit, facts] : std::views::zip(reading.units, reading.facts)) {
      const AffectedTypes affected = affected_in(*unit.declarations, facts);
      // What one shader writes to a storage buffer, any other may read with its copy of the struct.
      const bool only_stages = fix_->is_safe && !(moves_bytes_ && is_in_storage_);
      if (const Result<void> none = copies_.check(facts, affected, only_stages); !none) return none;
      if (!affected.changed.empty() || !copies_.is_other_stage(facts)) continue;
      const WrittenCode code = project_->written_code_of(*unit.declarations);
      for (const Token& token : code.inactive | std::views::join) {
        if (changed_names_.contains(token.text) && !in_active_code_.contains(file_offset_of(token.range)))
          return fail("the inactive code at {} may declare '{}' too", line_name_of(token.range), token.text);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] AffectedTypes affected_in(const Declarations& source, const ShaderFacts& facts) const {
    const auto is_changed = [this](const Type& type) {
      return type.end && std::ranges::any_of(changed_ends_, [&type](const FileOffset& end) {
               return end.second == type.end.begin && end.first == type.end.file->path();
             });
    };
    return {is_changed, source, facts};
  }

  Result<void> check_no_host_includes() {
    const SourceFile& main = *context_->source->main_file();
    const bool is_whole_shader = !context_->first().entry_points.empty() && !has_header_extension(main.path());
    for (const Type* type : fix_->types) {
      const SourceFile& file = *type->end.file;
      if (mentions(written_tokens(*context_->source, file), {"__cplusplus"}))
        return fail("{} is written for C++ too, where the edit would change '{}'", file.path().name(),
                    type->name);
      // C++ cannot compile an entry point, which saves a look at all of it.
      if (&file == &main && is_whole_shader) continue;
      if (const std::optional<Path> host = project_->includes().foreign_includer_of(to_read_))
        return fail("{} may include {}, and the edit would change '{}' there too", host->name(),
                    file.path().name(), type->name);
    }
    return {};
  }

  Result<void> check_extension(const Reading& reading) {
    const auto is_edited = [this](const FileRef& file) { return edited_.contains(file->path()); };
    if (std::ranges::none_of(reading.facts.front().files, is_edited)) return {};
    const Result<Reading> after = project_->read_after(reading, *fix_->edits);
    if (!after) return std::unexpected(after.error());
    for (const Unit& unit : after->units) {
      if (!spell_alike(unit.language(), context_->first().language) ||
          !enables_extension(*unit.declarations, fix_->extension))
        return fail("{} does not enable {}", reading.path().name(), fix_->extension);
    }
    return {};
  }

  [[nodiscard]] Result<void> check_uses(const AffectedTypes& affected, const Declarations& source,
                                        const ShaderFacts& facts) const {
    const std::string& name = affected.changed.front()->name;
    const std::string_view file = source.main_file()->path().name();
    if (!source.sources.problems.empty() || !source.doubt.empty()) {
      return fail("{} cannot be read in full: {}", file,
                  source.doubt.empty() ? source.sources.problems.front().message : source.doubt);
    }
    if (!spell_alike(facts.language, context_->first().language))
      return fail("{} reads '{}' as {}", file, name, name_of(facts.language));
    const Conventions& conventions = source.options().conventions;
    if (support_of(facts.language).backend_for(conventions) == Backend::glslang &&
        (facts.language_traits().packs_as_dxc || conventions.glslang.hlsl_offsets))
      return fail("glslang packs {} by rules of its own, so the effect of an edit cannot be foreseen", file);
    for (const HostPair& pair : facts.host_pairs) {
      if (!pair.layout || pair.type.empty() || !affected.includes(*pair.layout->type)) continue;
      if (pair.is_implied) return fail("the settings share {} with C++", pair.source.path.name());
      if (!fix_->is_safe)
        return fail("'{}' has a twin, '{}' in {}, which would not change with it", pair.name, pair.type,
                    pair.source.path.name());
    }
    if (const SourceRange alias = fix_->is_safe ? SourceRange{} : other_view_of(affected, source, facts))
      return fail("{} may see the bytes of '{}' as another type", line_name_of(alias), name);
    if (fix_->change == Change::split) return check_uses_are_renamed(affected, source);
    if (fix_->change == Change::offsets) return context_->spelling()->check_takes_offsets(source);

    if (const SourceRange place = use_between_stages(affected, source, facts))
      return fail("{} makes '{}' an input or an output, whose locations would move", line_name_of(place), name);
    if (const Token* use = positional_use(affected, source))
      return fail("{} may rely on the present order of the members of '{}'", line_name_of(use->range), name);
    if (const Token* unset = fix_->change == Change::padding ? piecewise_store(affected, source) : nullptr)
      return fail("{} would leave the padding of '{}' undefined, which DXC refuses to store. Initialize it",
                  line_name_of(unset->range), unset->text);
    return {};
  }

  /// The fix renames the uses that its own shader has.
  [[nodiscard]] Result<void> check_uses_are_renamed(const AffectedTypes& affected,
                                                    const Declarations& source) const {
    const Type& block = *affected.changed.front();
    const Result<std::vector<const Token*>> uses = instances_before_array(block, source);
    if (!uses) return std::unexpected(uses.error());
    std::set<FileOffset> renamed;
    for (const TextEdit& edit : *fix_->edits) renamed.insert(file_offset_of(edit.range));
    for (const Token* use : *uses) {
      if (!use->range || !renamed.contains(file_offset_of(use->range)))
        return fail("{} uses '{}.{}' too", line_name_of(use->range), use->text, block.fields.back().name);
    }
    return {};
  }

  /// Reads the shader again with the edits. Says whether a changed struct gets another size on the first
  /// target.
  Result<bool> try_edits(const Reading& before, const AffectedTypes& affected) {
    // A split is meant to change the resources.
    if (fix_->change == Change::split) return false;
    const std::string_view file = before.path().name();
    for (const Resource* buffer : fix_->is_safe ? affected.buffers : std::vector<const Resource*>{}) {
      for (const LayoutNumber& number : numbers_of(*buffer->layout)) {
        if (!number.value && number.kind == LayoutNumber::Kind::offset)
          return fail("the layout of '{}' in {} is not known", buffer->name, file);
      }
    }
    const std::string summary = summary_of(before, affected);
    if (const auto known = tried_.find(summary); known != tried_.end()) return known->second;

    const Result<Reading> after = project_->read_after(before, *fix_->edits);
    if (!after) return std::unexpected(after.error());
    if (const Result<void> kept = check_effects(before.facts, after->facts, fix_->is_safe, faults_in_); !kept)
      return fail("in {}, {}", file, kept.error().message);
    moves_bytes_ |= moves_bytes(before.facts, after->facts);
    return tried_[summary] = resizes(changed_names_, before.facts.front(), after->facts.front());
  }

  void note_inactive_code(const AffectedTypes& affected, const Declarations& source, const WrittenCode& code) {
    WatchedNames names{.in_any_use = affected.type_names};
    if (fix_->change != Change::offsets) names.as_whole_values = affected.value_names;
    // The array's uses would have to be renamed.
    if (fix_->change == Change::split && !affected.buffers.empty() &&
        !affected.buffers.front()->members_are_global)
      names.in_any_use.insert(affected.changed.front()->fields.back().name);
    // A define of this variant may stand for the struct in code that only another variant compiles.
    for (const Define& define : source.options().defines) {
      const auto is_in_value = [&define](const std::string& name) { return define.value.contains(name); };
      if (std::ranges::any_of(affected.type_names, is_in_value)) names.in_any_use.insert(define.name);
    }
    names_.in_any_use.insert_range(names.in_any_use);
    names_.as_whole_values.insert_range(names.as_whole_values);
    for (const Token& token : source.tokens) {
      const bool is_watched = token.is_name() && (names.in_any_use.contains(token.text) ||
                                                  names.as_whole_values.contains(token.text));
      if (token.range && (is_watched || token.is("{"))) in_active_code_.insert(file_offset_of(token.range));
    }
    note_mentions(
        doubtful_mentions(code.inactive, std::move(names), code, source.options().dialect->grammar()));
  }

  /// One that has the struct only in another build, so that none of its code has been held against it.
  void note_possible_reader(const Declarations& source, const WrittenCode& code) {
    const auto is_edited = [this](const LexedRef& lexed) { return edited_.contains(lexed->file->path()); };
    if (std::ranges::none_of(code.files, is_edited) && std::ranges::none_of(code.unread, is_edited)) return;
    std::vector<Tokens> stretches = code.inactive;
    stretches.emplace_back(source.tokens);
    std::vector<const Token*> found =
        doubtful_mentions(stretches, names_, code, source.options().dialect->grammar());
    std::erase_if(found, [&source](const Token* token) {
      return !token->range ||
             (token->is("{") && token >= source.tokens.data() && token <= &source.tokens.back());
    });
    note_mentions(found);
  }

  void note_mentions(const std::vector<const Token*>& tokens) {
    for (const Token* token : tokens)
      in_inactive_code_.emplace(file_offset_of(token->range), line_name_of(token->range));
  }

  Fix* fix_;
  const FixContext* context_;
  FixProject* project_;
  FaultFinder faults_in_;
  PathSet edited_;
  PathSet to_read_;
  std::set<FileOffset> changed_ends_;
  NameSet changed_names_;
  WatchedNames names_;  // of all that holds a changed struct, in any shader so far
  // What is inactive in one reading is checked if it is active in another.
  std::map<FileOffset, std::string> in_inactive_code_;
  std::set<FileOffset> in_active_code_;
  std::map<std::string, bool> tried_;  // by `summary_of`
  Copies copies_;
  bool is_in_storage_ = false;
  bool moves_bytes_ = false;  // on any target
};

void visit_for_all(std::vector<FixCheck>& checks, FixProject& project,
                   Result<void> (FixCheck::*check_one)(const Reading&)) {
  PathSet paths;
  for (const FixCheck& check : checks) {
    if (check.is_open()) paths.insert_range(check.to_read());
  }
  const Result<void> visited = project.visit(paths, [&](const Reading& reading) -> Result<void> {
    for (FixCheck& check : checks) {
      if (check.to_read().contains(reading.units.front().file->path()) ||
          check.to_read().contains(reading.path()))
        check.step([&] { return (check.*check_one)(reading); });
    }
    return std::ranges::any_of(checks, &FixCheck::is_open) ? Result<void>{} : fail("all are refused");
  });
  for (FixCheck& check : checks) {
    if (!check.to_read().empty()) check.step([&] { return visited; });
  }
}

}  // namespace

void check_fixes(std::span<Fix> fixes, const FixContext& context, FaultFinder faults_in) {
  std::vector<FixCheck> checks;
  for (Fix& fix : fixes) checks.emplace_back(fix, context, faults_in);
  for (FixCheck& check : checks) check.step([&] { return check.start(); });
  visit_for_all(checks, *context.project, &FixCheck::check_reader);
  for (FixCheck& check : checks) check.step([&] { return check.finish_readers(); });
  visit_for_all(checks, *context.project, &FixCheck::check_for_copy);
}

}  // namespace core
