// Files as Visual Studio and PowerShell can save them.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/project.hpp"
#include "tests/support/system.hpp"
#include "tests/support/utf16.hpp"

namespace tests {

TEST_CASE("UTF-16 shaders, headers and settings give what UTF-8 ones do") {
  const bool is_big_endian = GENERATE(false, true);
  const std::string name = GENERATE("a.hlsl", "a.slang");
  const Project narrow{{name, "#include \"é.h\"\r\n[numthreads(1, 1, 1)] void main() { /* 😀 */ typo; }"},
                       {"é.h", "cbuffer B { float a; float3 b[N]; };\r\n"},
                       {"shadelens.json", R"({"defines": {"N": 2}, "targets": ["d3d12"]})"}};
  const Project wide{
      {name,
       utf16_file(u"#include \"é.h\"\r\n[numthreads(1, 1, 1)] void main() { /* 😀 */ typo; }", is_big_endian)},
      {"é.h", utf16_file(u"cbuffer B { float a; float3 b[N]; };\r\n", is_big_endian)},
      {"shadelens.json", utf16_file(uR"({"defines": {"N": 2}, "targets": ["d3d12"]})", is_big_endian)}};
  CHECK(wide.offsets({name}) == Strings{"0 16"});
  CHECK(wide.lint().at(0).at("column") == 45);
  CHECK(wide.lint() == narrow.lint());
}

TEST_CASE("lint --fix keeps a file in UTF-16, and leaves one that it could not write back whole") {
  const bool is_big_endian = GENERATE(false, true);
  const std::u16string before =
      u"#version 450\r\nlayout(binding = 0) uniform B { float a; vec2 b; };\r\nvoid main() {} // é😀";
  const std::string broken = utf16_file(before + u'\xD800', is_big_endian);
  const Project project{{"a.comp", utf16_file(before, is_big_endian)}, {"b.comp", broken}};
  const Outcome outcome = project.run({"lint", "--fix", "--enable", "implicit-padding"});
  CHECK(read_file(project.folder().path("a.comp")) ==
        utf16_file(std::u16string{before}.insert(before.find(u"vec2"), u"uint _pad0; "), is_big_endian));
  CHECK(read_file(project.folder().path("b.comp")) == broken);
  CHECK_THAT(outcome.error, Catch::Matchers::ContainsSubstring("b.comp is not valid UTF-16"));
}

TEST_CASE("a twin is read from UTF-16, also through headers, and is kept until one changes", "[host]") {
  needs_libclang();
  const Project project{{"a.comp",
                         "#version 450\n// shadelens: host main.cpp T\nlayout(binding = 0) uniform B { float "
                         "a; vec2 b; };\nvoid main() {}"},
                        {"main.cpp", utf16_file(u"#include \"it's.h\"\r\n")},
                        {"it's.h", utf16_file(u"#include \"t.h\"\r\n", true)},
                        {"t.h", utf16_file(u"// é\r\nstruct T { float a; float b[2]; };\r\n")}};
  for (const char* seconds : {"60", "0.001"}) {
    const Json finding = project.lint({"--timeout", seconds}).at(0);
    CHECK(finding["rule"] == "host-mismatch");
    CHECK(finding["related"][0]["file"] == "t.h");
    CHECK(finding["related"][0]["line"] == 2);
    CHECK(finding["related"][0]["column"] == 27);
  }
  project.folder().write("t.h", utf16_file(u"struct T { float a; alignas(8) float b[2]; };"));
  CHECK(project.findings().empty());
}

}  // namespace tests
