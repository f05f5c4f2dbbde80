// The budgets of docs/limits.md, through the real executable.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Formats `line` with each number from 1, and the one before it.
std::string chain(std::string_view line, int count) {
  std::string text;
  for (int level = 1, below = 0; level <= count; below = level++)
    text += fmt::vformat(line, fmt::make_format_args(level, below)) + "\n";
  return text;
}

std::string shader(const std::string& name, const std::string& text) {
  return name.ends_with(".frag") ? fmt::format("#version 450\n{}\nvoid main() {{}}\n", text)
                                 : fmt::format("\n{}\n[shader(\"pixel\")] void main() {{}}\n", text);
}

std::string buffer(const std::string& name, const std::string& members) {
  return fmt::format("{} B {{ {} }};", name.ends_with(".frag") ? "layout(binding = 0) uniform" : "cbuffer",
                     members);
}

}  // namespace

TEST_CASE("a shader past a limit gets one finding, which names the limit") {
  const std::string name = GENERATE("a.frag", "a.hlsl", "a.slang");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"#include \"itself.h\"", "includes nest deeper than the limit of 64. If a header includes itself"},
      {"#define F(x) x\n" + chain("F(", 200) + chain(")", 200),
       "nests deeper than the limit of 128. Flatten it"},
      {"#define M0\n" + chain("#define M{0} M{1} M{1}", 40) + "M40", "more tokens than the limit of 4000000"},
      {"struct S0 { float a; };" + chain("struct S{0} {{ S{1} a; }};", 200), "deeper than the limit of 128"},
      {"struct S0 { float a; };" + chain("struct S{0} {{ S{1} a, b; }};", 60) + buffer(name, "S60 s;"),
       "more members than the limit of 200000"},
      {buffer(name, "float a" + chain("[1]", 200) + ";"), "more dimensions than the limit of 128"},
      {buffer(name, "float a[2000000000];"), "larger than the limit of 4 GiB"},
      {buffer(name, "float a[65536][65536][65536][65536];"), "larger than the limit of 4 GiB"},
  };
  for (const auto& [text, limit] : cases) {
    CAPTURE(name, limit);
    const Json findings =
        Project{{name, shader(name, text)}, {"itself.h", "#include \"itself.h\"\n"}}.lint({name});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]["rule"] == "compiler-failed");
    CHECK_THAT(findings[0]["message"], ContainsSubstring(limit));
  }
}

TEST_CASE("a file past the limit is refused by name") {
  const Outcome outcome = Project{{"a.frag", std::string((16U << 20U) + 1, ' ')}}.run({"lint", "a.frag"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.error, ContainsSubstring("a.frag is larger than the limit of 16 MiB"));
}

TEST_CASE("an offset that does not fit in 32 bits is unknown, and those before it are not") {
  const std::string name = GENERATE("a.frag", "a.hlsl", "a.slang");
  // With a stride of 16, the first array is exactly 4 GiB and the second 2^68 bytes.
  for (const std::string lengths : {"[268435456]", "[65536][65536][65536][65536]"}) {
    if (name != "a.frag" && lengths == "[268435456]") continue;  // Slang takes seconds over it
    const Project project{{name, shader(name, buffer(name, "float a; float b" + lengths + "; float c;"))}};
    CHECK(project.offsets({name}) == Strings{"0 16 null"});
  }
}

TEST_CASE("an include that is a pipe, a device or a folder is an error on its line") {
  const std::string name = GENERATE("a.frag", "a.hlsl", "a.slang");
  for (const std::string include :
       {is_windows ? "CON" : "pipe.h", is_windows ? "//./NUL" : "/dev/zero", "folder.h"}) {
    const Project project{{name, shader(name, "#include \"" + include + "\"")}, {"folder.h/inside", ""}};
    make_special_file(project.folder().path("pipe.h"));
    CHECK(project.findings({name}) == Strings{"missing-include " + name + ":2"});
  }
}

}  // namespace tests
