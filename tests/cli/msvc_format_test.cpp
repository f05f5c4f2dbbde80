#include <filesystem>
#include <regex>

#include "core/base/text.hpp"
#include "tests/support/project.hpp"

namespace tests {

// The form is that of "MSBuild and Visual Studio format for diagnostic messages" in Microsoft's manual:
// Origin(line,column): Category Code: Text, where a code has no spaces.
TEST_CASE("the format msvc gives one line for each finding, with its full path") {
  const Project project{
      {"fx/é b.comp",
       "#version 450\nlayout(binding = 0) uniform B { float a; vec2 b; };\n#error one\x0B two\nvoid main() {}"},
      {"fx/ok.comp", "#version 450\nlayout(binding = 0) uniform B { float a; vec2 b; };\nvoid main() {}"}};
  const Outcome outcome = project.run({"lint", "--format", "msvc", "--enable", "implicit-padding"});
  CHECK(outcome.status == 1);

  const std::regex form{R"((.+)\((\d+),(\d+)\): (error|warning|note) ([^ :]+): [^\x00-\x1F]+)"};
  Strings found;
  for (const std::string_view line : core::split(core::trim(outcome.out), '\n')) {
    std::cmatch parts;
    REQUIRE(std::regex_match(line.data(), line.data() + line.size(), parts, form));
    found.push_back(
        fmt::format("{} {} {} {} {}", parts.str(1), parts.str(2), parts.str(3), parts.str(4), parts.str(5)));
  }
  Strings expected;
  for (const Json& each :
       Json::parse(project.run({"lint", "--format", "json", "--enable", "implicit-padding"}).out)
           .at("findings")) {
    const std::string severity = each.at("severity");
    expected.push_back(fmt::format(
        "{} {} {} {} {}",
        std::filesystem::path{project.folder().path(each.value("file", ""))}.make_preferred().string(),
        each.value("line", 0), each.value("column", 0),
        core::is_one_of(severity, {"error", "warning"}) ? severity : "note", each.value("rule", "")));
  }
  CHECK(expected.size() >= 3);
  CHECK(found == expected);
}

}  // namespace tests
