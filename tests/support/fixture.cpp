#include "tests/support/fixture.hpp"

#include <catch2/catch_test_macros.hpp>
#include <filesystem>
#include <ranges>

#include "core/backends/in_process.hpp"
#include "core/base/text.hpp"
#include "core/fixes/fix_check.hpp"
#include "core/fixes/layout_fixes.hpp"
#include "core/rules/rule.hpp"
#include "core/workspace/workspace.hpp"
#include "server/render/hints.hpp"
#include "server/render/hover.hpp"
#include "server/render/wording.hpp"

namespace tests {
namespace {

constexpr std::string_view folder = "/project/";

core::Compiler& compiler() {
  static core::InProcessCompiler shared;
  return shared;
}

core::UserSettings settings_of(const Options& options) {
  core::Settings settings{.targets = options.targets};
  for (const std::string& define : options.defines)
    settings.defines.push_back(core::parse_define(define).value());
  if (!options.rule.empty())
    settings.packing = *std::ranges::find(core::packing_choices(), options.rule, &core::PackingChoice::name);
  for (const std::string& rule : options.enabled) settings.policy.rules[rule] = {};
  return {.settings = std::move(settings)};
}

void list_members(Strings& out, const core::TypeLayout& layout, const std::string& prefix,
                  std::optional<core::Bytes> base, bool strides) {
  for (const core::MemberLayout& member : layout.members) {
    const std::string name = prefix + member.field->name;
    const auto offset = base && member.offset ? std::optional{*base + *member.offset} : std::nullopt;
    if (!strides) out.push_back(name + (offset ? fmt::format(" {}", *offset) : " ?"));
    if (strides && member.layout->stride) out.push_back(fmt::format("{} {}", name, *member.layout->stride));
    list_members(out, member.layout->innermost(), name + ".", offset, strides);
  }
}

std::string members_of(const core::Resource& resource, bool strides) {
  REQUIRE(resource.layout);
  Strings members;
  list_members(members, *resource.layout->root, "", 0, strides);
  return core::join(members, ", ");
}

}  // namespace

Fixture::Fixture(const std::string& name, std::string_view marked_text, const Options& options) {
  std::string text;
  while (!marked_text.empty()) {
    const bool is_mark = core::is_one_of(marked_text.substr(0, 2), {"@|", "@[", "@]"});
    if (is_mark)
      (marked_text[1] == '|' ? cursors_ : marks_).push_back(static_cast<core::SourceOffset>(text.size()));
    if (!is_mark) text += marked_text.front();
    marked_text.remove_prefix(is_mark ? 2 : 1);
  }

  core::Workspace& workspace = project_->workspace();
  settings_ = settings_of(options);
  const core::Path path = core::Path::canonical(folder) / name;
  workspace.files().set_overlay(path, text);
  for (const auto& [other, contents] : options.files)
    workspace.files().set_overlay(core::Path::canonical(folder) / other, contents);
  units_ = workspace.read(path, settings_).value();
  const std::vector<core::CompileResult> results = compile_all(units_, compiler(), core::CompileGoal::generate);
  for (const auto& [unit, result] : std::views::zip(units_, results)) facts_.push_back(analyze(unit, &result));

  INFO(text);
  for (const core::ShaderFacts& shader : facts_) CHECK(core::join(shader.corrected_buffers, ", ").empty());
  for (const core::Finding& finding : all_findings()) {
    if (!options.broken &&
        core::is_one_of(finding.rule, {"compile-error", "missing-include", "compiler-failed", "spirv-invalid"}))
      FAIL(finding.message);
  }
}

const core::Resource& Fixture::resource(std::string_view name) const {
  const auto found = std::ranges::find_if(facts().resources, [name](const core::Resource& each) {
    return each.name == name || (each.layout && each.layout->name == name);
  });
  INFO("looking for " << name);
  REQUIRE(found != facts().resources.end());
  return *found;
}

std::string Fixture::offsets(std::string_view buffer) const { return members_of(resource(buffer), false); }
std::string Fixture::strides(std::string_view buffer) const { return members_of(resource(buffer), true); }

Strings Fixture::slots() const {
  Strings slots;
  for (const core::Resource& each : facts().resources) {
    const std::string slot = server::slot_text(each);
    slots.push_back(fmt::format("{}: {}", each.name, slot.empty() ? "?" : slot));
  }
  return slots;
}

std::string Fixture::hover(std::size_t cursor) const {
  std::vector<server::TargetSubject> subjects;
  for (const auto& [unit, shader] : std::views::zip(units_, facts_)) {
    core::Subject subject = subject_at(shader, *unit.declarations, cursors_.at(cursor));
    if (!subject.empty()) subjects.push_back({&shader, std::move(subject)});
  }
  return server::hover_text(subjects, server::Markup::plain);
}

Strings Fixture::hints() const {
  Strings hints;
  for (const server::Hint& hint : server::hints_for(facts_, {})) {
    hints.push_back(fmt::format("{}: {}", facts().file->line_of(hint.offset), hint.label));
  }
  return hints;
}

std::vector<core::Finding> Fixture::all_findings() const {
  std::vector<core::Finding> all = core::rules::run_rules(facts_);
  std::erase_if(all, [](const core::Finding& finding) { return finding.severity == core::Severity::hint; });
  return all;
}

Strings Fixture::findings() const {
  Strings list;
  for (const core::Finding& finding : all_findings()) {
    const core::SourceFile& file = *finding.range.file;
    const std::string place =
        &file == facts().file.get() ? "" : file.path().relative_to(core::Path::canonical(folder)) + ":";
    list.push_back(fmt::format("{} {}{}", finding.rule, place, file.line_of(finding.range.begin)));
  }
  return list;
}

Strings Fixture::reported(std::string_view rule) const {
  Strings list;
  for (const core::Finding& finding : core::rules::run_rules(facts_)) {
    if (finding.rule == rule)
      list.push_back(fmt::format("{} {}: {}", name_of(finding.severity),
                                 finding.range.file->line_of(finding.range.begin), finding.message));
  }
  return list;
}

core::FixContext Fixture::fix_context() const {
  project_->open(units_.front(), settings_);
  return {facts_, units_.front().declarations.get(), project_.get()};
}

core::Fix Fixture::checked(core::Fix fix) const {
  check_fixes({&fix, 1}, fix_context(), core::rules::faults_in);
  return fix;
}

std::optional<core::Fix> Fixture::action(std::string_view title) const {
  const core::SourceRange cursor{facts().file.get(), cursors_.at(0), cursors_.at(0)};
  for (core::Fix& fix : layout_fixes_at(fix_context(), cursor)) {
    if (fix.title.starts_with(title)) return checked(std::move(fix));
  }
  return std::nullopt;
}

std::optional<core::Fix> Fixture::quick_fix(std::string_view rule) const {
  const std::vector<core::Finding> all = all_findings();
  const auto finding = std::ranges::find(all, rule, &core::Finding::rule);
  REQUIRE(finding != all.end());
  return core::rules::rule_named(rule)
      .value()
      ->fix(fix_context(), *finding)
      .transform(std::bind_front(&Fixture::checked, this));
}

std::string Fixture::after(const std::optional<core::Fix>& fix) const {
  REQUIRE(fix);
  INFO(fix->edits.error_or(core::Error{}).message);
  REQUIRE(fix->edits);
  return edited_text(*facts().file, *fix->edits);
}

bool Fixture::findings_are_at_marks() const {
  std::vector<core::SourceOffset> found;
  for (const core::Finding& finding : all_findings()) {
    UNSCOPED_INFO("'" << finding.range.text() << "': " << finding.message);
    found.append_range(std::array{finding.range.begin, finding.range.end});
  }
  return found == marks_;
}

}  // namespace tests
