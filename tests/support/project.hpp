#pragma once

#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <string>
#include <vector>

#include "tests/support/command.hpp"

namespace tests {

using Json = nlohmann::json;
using Strings = std::vector<std::string>;

/// For the setting `matrix`: N from 0 to one less than `variants`.
inline std::string matrix_of(int variants) {
  return Json{{"N", std::vector<int>(std::from_range, std::views::iota(0, variants))}}.dump();
}

/// A folder of files, seen through the real executable.
class Project {
 public:
  Project(std::initializer_list<std::pair<std::string, std::string>> files) {
    for (const auto& [name, text] : files) folder_.write(name, text);
  }

  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }
  [[nodiscard]] Outcome run(const Strings& arguments) const { return shadelens(folder_, arguments); }

  /// The findings of `lint`, less hints: the shaders in tests use few of their resources.
  [[nodiscard]] Json lint(Strings arguments = {}) const {
    std::vector<Json> all = report("lint", std::move(arguments)).at("findings");
    std::erase_if(all, [](const Json& finding) { return finding.at("severity") == "hint"; });
    return all;
  }
  /// "compile-error a.h:4" for each.
  [[nodiscard]] Strings findings(Strings arguments = {}) const {
    Strings list;
    for (const Json& each : lint(std::move(arguments)))
      list.push_back(
          fmt::format("{} {}:{}", each.value("rule", ""), each.value("file", ""), each.value("line", 0)));
    return list;
  }
  /// Of the only finding.
  [[nodiscard]] std::string message(Strings arguments = {}) const {
    const Json all = lint(std::move(arguments));
    INFO(all.dump(2));
    REQUIRE(all.size() == 1);
    return all[0].at("message");
  }

  /// The units of `inspect`.
  [[nodiscard]] Json inspect(Strings arguments) const {
    return report("inspect", std::move(arguments)).at("units");
  }
  /// For each unit, the offsets of the members of its first resource.
  [[nodiscard]] Strings offsets(Strings arguments) const {
    Strings list;
    for (const Json& unit : inspect(std::move(arguments))) {
      std::string& text = list.emplace_back();
      for (const Json& member : unit.at("resources").at(0).at("layout").at("members"))
        text += (text.empty() ? "" : " ") + member.at("offset").dump();
    }
    return list;
  }
  /// "value (origin)" for each assumption of the first unit about `subject`.
  [[nodiscard]] Strings assumed(const std::string& subject, Strings arguments) const {
    Strings list;
    const Json units = inspect(std::move(arguments));
    for (const Json& each : units.at(0).at("assumptions")) {
      if (each.at("subject") == subject)
        list.push_back(fmt::format("{} ({})", each.value("value", ""), each.value("origin", "")));
    }
    return list;
  }

 private:
  [[nodiscard]] Json report(const std::string& command, Strings arguments) const {
    arguments.insert(arguments.begin(), {command, "--format", "json"});
    const Outcome outcome = run(arguments);
    INFO(outcome.error);
    REQUIRE(outcome.status != 2);
    return Json::parse(outcome.out);
  }

  ScratchFolder folder_;
};

}  // namespace tests
