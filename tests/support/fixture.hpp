#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/fixes/fix_project.hpp"
#include "core/project/settings.hpp"
#include "core/workspace/unit.hpp"

namespace tests {

using Strings = std::vector<std::string>;

struct Options {
  std::vector<core::Target> targets;
  Strings defines;
  std::map<std::string, std::string> files;  // others, by name
  std::string rule;
  Strings enabled;      // lint rules
  bool broken = false;  // else an error fails the test
};

/// A shader, read and compiled by the real compiler. In its text `@|` marks a cursor and `@[ ... @]` a range.
/// A layout that the compiler had to correct fails the test.
class Fixture {
 public:
  Fixture(const std::string& name, std::string_view marked_text, const Options& options = {});

  [[nodiscard]] const core::ShaderFacts& facts() const { return facts_.front(); }
  [[nodiscard]] const std::vector<core::ShaderFacts>& on_each_target() const { return facts_; }
  [[nodiscard]] const core::Resource& resource(std::string_view name) const;

  /// "a 0, b 16, b.x 16, c ?" for the buffer with this name or this block name.
  [[nodiscard]] std::string offsets(std::string_view buffer) const;
  /// The same for the members that have a stride.
  [[nodiscard]] std::string strides(std::string_view buffer) const;
  /// "name: t2..t5, space1" for each resource.
  [[nodiscard]] Strings slots() const;

  /// As plain text, at one of the cursors.
  [[nodiscard]] std::string hover(std::size_t cursor = 0) const;
  /// "4: offset 16, size 12", with the line.
  [[nodiscard]] Strings hints() const;
  /// "compile-error 4", with the line; "compile-error a.h:4" in another file. Hints are left out.
  [[nodiscard]] Strings findings() const;
  [[nodiscard]] std::vector<core::Finding> all_findings() const;
  [[nodiscard]] bool findings_are_at_marks() const;
  /// "warning 4: message" for each finding of one rule.
  [[nodiscard]] Strings reported(std::string_view rule) const;

  /// The one at the first cursor whose title starts so.
  [[nodiscard]] std::optional<core::Fix> action(std::string_view title) const;
  /// For the first finding of a rule.
  [[nodiscard]] std::optional<core::Fix> quick_fix(std::string_view rule) const;
  /// The shader's text after a fix, which must be possible.
  [[nodiscard]] std::string after(const std::optional<core::Fix>& fix) const;

 private:
  [[nodiscard]] core::FixContext fix_context() const;
  [[nodiscard]] core::Fix checked(core::Fix fix) const;

  std::shared_ptr<core::FixProject> project_ = std::make_shared<core::FixProject>();
  core::UserSettings settings_;
  std::vector<core::SourceOffset> cursors_;
  std::vector<core::SourceOffset> marks_;  // begin, end, begin, end
  std::vector<core::Unit> units_;
  std::vector<core::ShaderFacts> facts_;
};

inline Options on(core::Target target) { return {.targets = {target}}; }

}  // namespace tests
