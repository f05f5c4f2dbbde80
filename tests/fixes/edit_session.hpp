#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <ranges>
#include <string>
#include <vector>

#include "core/source/source_file.hpp"
#include "tests/support/command.hpp"
#include "tests/support/lsp_client.hpp"

namespace tests {

using Files = std::map<std::string, std::string>;  // by name; ASCII only

/// A project that the real server and the real `lint --fix` both offer to edit.
class EditSession {
 public:
  explicit EditSession(const Files& files) {
    client_.initialize(editor_capabilities({{"textDocument", {{"codeAction", {{"disabledSupport", true}}}}}}));
    save(files);
  }

  [[nodiscard]] const ScratchFolder& folder() const { return client_.folder(); }
  [[nodiscard]] const Files& files() const { return files_; }
  LspClient& client() { return client_; }

  void save(const Files& files) {
    for (const auto& [name, text] : files) folder().write(name, files_[name] = text);
  }

  /// With the cursor at the first `word` in the file, and the rest of it selected.
  std::vector<Json> actions(const std::string& name, std::string_view word) {
    const core::SourceFile file{core::Path::verbatim(name), files_.at(name)};
    const core::LineColumn cursor = file.position_of(file.text().find(word));
    const Json range{{"start", {{"line", cursor.line - 1}, {"character", cursor.column - 1}}},
                     {"end", {{"line", 1000}, {"character", 0}}}};
    client_.open(name, file.text());
    const Json response = client_.request(
        "textDocument/codeAction",
        {{"textDocument", {{"uri", client_.uri(name)}}},
         {"range", range},
         {"context", {{"diagnostics", Json::array()}, {"only", Json::array({"quickfix", "refactor"})}}}});
    client_.close(name);
    return response.at("result");
  }

  /// The one whose title starts so.
  Json action(const std::string& name, std::string_view word, std::string_view title) {
    const std::vector<Json> all = actions(name, word);
    const auto found = std::ranges::find_if(
        all, [title](const Json& each) { return each.at("title").get<std::string>().starts_with(title); });
    INFO(title << " among " << Json(all).dump());
    REQUIRE(found != all.end());
    REQUIRE(found->contains("edit") != found->contains("disabled"));
    return *found;
  }

  /// Why that one is disabled, or empty.
  std::string refusal(const std::string& name, std::string_view word, std::string_view title) {
    return action(name, word, title).value("/disabled/reason"_json_pointer, "");
  }

  [[nodiscard]] Files after(const Json& action) const {
    Files edited = files_;
    for (auto& [name, text] : edited) {
      const core::SourceFile file{core::Path::verbatim(name), text};
      const auto offset_of = [&file](const Json& position) {
        return file.line_start(position.at("line").get<unsigned>() + 1) +
               position.at("character").get<unsigned>();
      };
      std::vector<Json> edits = action.at("edit").at("changes").value(client_.uri(name), Json::array());
      std::ranges::stable_sort(edits, {}, [&](const Json& edit) { return offset_of(edit["range"]["start"]); });
      for (const Json& edit : edits | std::views::reverse) {
        const unsigned start = offset_of(edit["range"]["start"]);
        text.replace(start, offset_of(edit["range"]["end"]) - start, edit["newText"].get<std::string>());
      }
    }
    return edited;
  }

  struct Fixed {
    Files files;
    Outcome outcome;
  };

  /// What `lint --fix` makes of the files, which are then put back.
  Fixed lint_fix(std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"lint", "--fix", "--enable", "implicit-padding"});
    Fixed fixed{.outcome = shadelens(folder(), arguments)};
    for (const auto& [name, text] : files_) {
      fixed.files[name] = read_file(folder().path(name));
      if (fixed.files[name] != text) folder().write(name, text);
    }
    return fixed;
  }

 private:
  LspClient client_;
  Files files_;
};

}  // namespace tests
