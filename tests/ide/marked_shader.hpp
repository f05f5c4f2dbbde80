#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <map>

#include "core/ide/name_index.hpp"
#include "core/workspace/workspace.hpp"

namespace tests {

/// A shader that is read and not compiled, in which `@a` marks the place after it as "a". One mark can stand in
/// many places.
class MarkedShader {
 public:
  MarkedShader(const std::string& name, std::string_view marked) {
    std::string text;
    for (std::size_t at = 0; at < marked.size(); ++at) {
      if (marked[at] == '@') {
        marks_.emplace(text.size(), marked[++at]);
      } else {
        text += marked[at];
      }
    }
    // In a folder that does not exist, so that no project is searched.
    const core::Path path = core::Path::canonical("/project/" + name);
    workspace_.files().set_overlay(path, text);
    unit_ = workspace_.read(path, {}).value().front();
  }

  [[nodiscard]] const core::Declarations& declarations() const { return *unit_.declarations; }
  [[nodiscard]] const core::SourceFile& file() const { return *unit_.file; }

  /// The first place of a mark.
  [[nodiscard]] core::SourceOffset place_of(char mark) const {
    const auto found = std::ranges::find_if(marks_, [mark](const auto& each) { return each.second == mark; });
    REQUIRE(found != marks_.end());
    return found->first;
  }

  /// `?` where there is none.
  [[nodiscard]] char mark_at(core::SourceOffset offset) const {
    return marks_.contains(offset) ? marks_.at(offset) : '?';
  }

  /// The marks that the first place of `mark` leads to.
  [[nodiscard]] std::string definitions(char mark) const { return definitions_at(place_of(mark)); }

  /// The marks of all that is written for what the first place of `mark` means.
  [[nodiscard]] std::string occurrences(char mark) const {
    const core::NameIndex index{declarations()};
    std::string found;
    for (const core::Referent& referent : index.referents_at(file(), place_of(mark)))
      found += marks_of(index.occurrences_of(referent));
    return found;
  }

  /// Each lower-case mark leads to the places of its capital, or nowhere when there are none.
  void check_definitions() const {
    for (const auto& [offset, mark] : marks_) {
      if (mark < 'a') continue;
      const auto capital = static_cast<char>(mark - 'a' + 'A');
      CAPTURE(mark, file().line_text(file().line_of(offset)), file().position_of(offset).column);
      CHECK(definitions_at(offset) ==
            std::string(std::ranges::count(marks_ | std::views::values, capital), capital));
    }
  }

 private:
  [[nodiscard]] std::string definitions_at(core::SourceOffset offset) const {
    return marks_of(core::NameIndex{declarations()}.definitions_at(file(), offset));
  }

  [[nodiscard]] std::string marks_of(const std::vector<core::SourceRange>& ranges) const {
    std::string marks;
    for (const core::SourceRange& range : ranges) marks += mark_at(range.begin);
    return marks;
  }

  std::map<core::SourceOffset, char> marks_;
  core::Workspace workspace_;
  core::Unit unit_;
};

}  // namespace tests
