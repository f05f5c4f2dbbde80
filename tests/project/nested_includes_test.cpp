// The orders here are those of DXC 1.9, glslang 16 and slangc 2026.12, and of glslc's sources.
#include <catch2/generators/catch_generators.hpp>
#include <filesystem>

#include "tests/support/project.hpp"

namespace tests {
namespace {

/// Each folder has a `size.h` with another length. Gives those that are taken, as each in turn is removed.
/// The compiler must see the same file as the reader, or the `#error` or a name gives it away.
Strings search_order(const std::string& shader, const std::string& spelled, const std::string& command = {}) {
  const bool is_glsl = shader.ends_with(".comp");
  const Strings folders{"inner", "outer", "main", "first", "second"};
  const Project project{
      {"main/" + shader,
       is_glsl ? "#version 450\n#include \"../outer/outer.h\"\n"
                 "layout(binding = 0) uniform B { vec4 a[N]; float z; };\nvoid main() {}"
               : "#include \"../outer/outer.h\"\ncbuffer B : register(b0) { float4 a[N]; float z; };"},
      {"outer/outer.h", "#include \"../inner/inner.h\""},
      {"inner/inner.h", fmt::format("#include {}", spelled)},
      {"compile_commands.json",
       Json::array({{{"directory", "."}, {"file", "main/" + shader}, {"command", command}}}).dump()},
      {"shadelens.json",
       fmt::format(R"({{"searchProject": false, "includePaths": ["first", "second"]{}}})",
                   command.empty() ? "" : R"(, "compileCommands": "compile_commands.json")")}};
  for (std::size_t at = 0; at < folders.size(); ++at)
    project.folder().write(folders[at] + "/size.h", fmt::format("#define N {}\n#error seen", at + 1));

  Strings order;
  for (;;) {
    const Json members =
        project.inspect({"main/" + shader}).at(0).at("resources").at(0).at("layout").at("members");
    if (members.size() < 2 || members.at(1).at("offset").is_null()) return order;
    const std::string& folder =
        order.emplace_back(folders.at(members.at(1).at("offset").get<std::size_t>() / 16 - 1));
    CHECK(project.lint({"main/" + shader}).at(0).at("file") == folder + "/size.h");
    std::filesystem::remove(project.folder().path(folder + "/size.h"));
  }
}

}  // namespace

TEST_CASE("DXC and glslang look for a nested include beside each open file, and then in the include paths") {
  CHECK(search_order(GENERATE("a.hlsl", "a.comp"), "\"size.h\"") ==
        Strings{"inner", "outer", "main", "first", "second"});
}

TEST_CASE("Slang and glslc look for a nested include beside its own file only") {
  CHECK(search_order("a.slang", "\"size.h\"") == Strings{"inner", "first", "second"});
  CHECK(search_order("a.comp", "\"size.h\"", "glslc main/a.comp") == Strings{"inner", "first", "second"});
}

TEST_CASE("an include in angle brackets is looked for in the include paths first") {
  Strings order = search_order(GENERATE("a.hlsl", "a.comp", "a.slang"), "<size.h>");
  order.resize(2);
  CHECK(order == Strings{"first", "second"});
}

TEST_CASE("one line of a header can lead to another file each time that the header is read") {
  const std::string name = GENERATE("a.hlsl", "a.comp");
  const std::string text =
      "#include \"red/use.h\"\n#include \"blue/use.h\"\nfloat f() { return red() + blue(); }\n";
  const Project project{{name, name == "a.hlsl" ? text : "#version 450\n" + text + "void main() {}"},
                        {"lib/generic.h", "#include \"part.h\""},
                        {"red/use.h", "#include \"../lib/generic.h\""},
                        {"red/part.h", "float red() { return 1; }"},
                        {"blue/use.h", "#include \"../lib/generic.h\""},
                        {"blue/part.h", "float blue() { return 2; }"}};
  CHECK(project.findings({name}).empty());
}

TEST_CASE("DXC has __has_include, which Slang's lack of is no error") {
  const Project project{
      {"extra.h", ""},
      {"a.hlsl",
       "cbuffer B : register(b0) {\n#if defined(__has_include) && __has_include(\"extra.h\")\n"
       "float4 a;\n#endif\n#if __has_include(\"absent.h\")\nfloat4 b;\n#endif\nfloat z; };"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 16"});
  CHECK(project.findings({"a.hlsl"}).empty());
}

}  // namespace tests
