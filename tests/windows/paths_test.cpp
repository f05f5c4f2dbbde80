// The expected spellings are those of Microsoft's "File path formats on Windows systems".
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/text.hpp"
#include "core/project/compile_commands.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/project.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/windows/spellings.hpp"

namespace tests {
namespace {

using core::Path;

constexpr const char* includes_header = "#version 450\n#include \"b.h\"\nvoid main() {}";
constexpr const char* header_with_typo = "void f() { typo; }";

}  // namespace

TEST_CASE("a drive and a share are roots") {
  const Path drive = Path::verbatim("C:/");
  const Path share = Path::verbatim(R"(\\host\share)");
  for (const Path& root : {drive, share}) {
    CHECK(root.parent() == root);
    CHECK((root / "a").parent().text() == root.text());
    CHECK((root / "a/b.h").within(root) == "a/b.h");
    CHECK((root / "a").joined(R"(..\..\c.h)") == root / "c.h");
    CHECK((root / "a").joined(R"(\c.h)") == root / "c.h");
    CHECK((root / "a").joined(R"(d:\c.h)").text() == "d:/c.h");
  }
  CHECK((share / "a").relative_to(drive / "b") == "//host/share/a");
  CHECK(Path::verbatim(R"(\\?\UNC\HOST\share\a)") == share / "a");
  CHECK(Path::verbatim(R"(\\?\c:\a)") == drive / "a");
  CHECK_FALSE(core::is_absolute("C:a"));
}

// The first five are the table of "Parsing C command-line arguments".
TEST_CASE("a compile command is split as Windows splits it") {
  CHECK(core::words_of(R"("a b c" d e)") == Strings{"a b c", "d", "e"});
  CHECK(core::words_of(R"("ab\"c" "\\" d)") == Strings{R"(ab"c)", R"(\)", "d"});
  CHECK(core::words_of(R"(a\\\b d"e f"g h)") == Strings{R"(a\\\b)", "de fg", "h"});
  CHECK(core::words_of(R"(a\\\"b c d)") == Strings{R"(a\"b)", "c", "d"});
  CHECK(core::words_of(R"(a\\\\"b c" d e)") == Strings{R"(a\\b c)", "d", "e"});
  CHECK(core::words_of(R"(-IC:\O'Brien\(old)\ -DA)") == Strings{R"(-IC:\O'Brien\(old)\)", "-DA"});
}

TEST_CASE(".gitignore matches in any letter case, as for Git for Windows") {
  const Project project{{".gitignore", "build/\n"},
                        {"Build/b.comp", header_with_typo},
                        {"a.comp", "#version 450\nvoid main() {}"}};
  CHECK(project.findings().empty());
}

TEST_CASE("a file has one identity however Windows lets it be spelled") {
  const Project project{{"Éclair/a.comp", includes_header}, {"Éclair/b.h", header_with_typo}};
  const std::string full = project.folder().path("Éclair/a.comp");
  const Strings spellings{"Éclair/a.comp",
                          R"(éCLAIR\A.COMP)",
                          R"(.\missing\..\Éclair\a.comp)",
                          core::lowercase(full),
                          with_backslashes(full),
                          R"(\\?\)" + with_backslashes(full),

                          "Éclair\\"};
  Strings arguments{"lint", "--format", "json"};
  arguments.append_range(spellings);
  const Json report = Json::parse(project.run(arguments).out);
  CHECK(report.at("files") == 1);
  CHECK(report.at("findings").size() == 1);
  for (const std::string& spelling : spellings) {
    CAPTURE(spelling);
    CHECK(project.findings({spelling}) == Strings{"compile-error Éclair/b.h:1"});
  }
}

TEST_CASE("every compiler takes Windows' paths from flags, settings, includes and compile commands") {
  const std::string name = GENERATE("a.comp", "a.hlsl", "a.slang");
  const std::string form = GENERATE("drive", "share", "long");
  CAPTURE(name, form);
  const ScratchFolder library;
  const std::string below = form == "long" ? fmt::format("{0}/{0}/{0}/in c", std::string(120, 'x')) : "in c";
  library.write(below + "/sub/é.h", header_with_typo);
  const std::string folder = form == "share" ? as_unc(library.path(below)) : library.path(below);
  const std::string written = with_backslashes(core::lowercase(folder));

  const auto shader_including = [&name](const std::string& header) {
    return fmt::format("{}\n#include \"{}\"\n{}void main() {{ f(); }}", name == "a.comp" ? "#version 450" : "",
                       header, name == "a.comp" ? "" : "[numthreads(1, 1, 1)] ");
  };
  const Project project{{name, shader_including(R"(sub\é.h)")}};
  const auto check_header_is_read = [&](const Strings& flags) {
    const Json findings = project.lint(flags);
    INFO(findings.dump(2));
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].at("rule") == "compile-error");
    CHECK(Path::canonical(findings[0].value("file", "")) == Path::canonical(folder + "/sub/é.h"));
  };
  check_header_is_read({"-I", written});

  const ScopedVariable servers{"SHADELENS_FILE_SERVERS", "localhost"};
  project.folder().write("shadelens.json", Json{{"includePaths", {written}}}.dump());
  check_header_is_read({});

  const std::map<std::string, std::string> programs{
      {"a.comp", "glslc"}, {"a.hlsl", "dxc"}, {"a.slang", "slangc"}};
  const std::string& program = programs.at(name);
  const Json command{
      {"directory", with_backslashes(project.folder().path())},
      {"file", with_backslashes(core::uppercase(project.folder().path(name)))},
      {"command", fmt::format(R"("C:\Vulkan SDK\Bin\{}.exe" -I "{}" {})", program, written, name)}};
  project.folder().write("commands.json", Json::array({command}).dump());
  project.folder().write("shadelens.json", R"({"compileCommands": ".\\commands.json"})");
  check_header_is_read({});

  project.folder().write("shadelens.json", "{}");
  project.folder().write(name, shader_including(written + R"(\sub\é.h)"));
  check_header_is_read({});
}

TEST_CASE("a project on a share or under a long path is walked, fixed and given a baseline") {
  const bool is_share = GENERATE(false, true);
  const Project project{};
  const std::string below = is_share ? "fx" : fmt::format("{0}/{0}/{0}", std::string(120, 'x'));
  project.folder().write(below + "/sub/a.comp",
                         "#version 450\nlayout(binding = 0) uniform B { float a; vec2 b; };\nvoid main() {}");
  project.folder().write(below + "/b.comp", "#version 450\nvoid main() { typo; }");
  const std::string folder =
      with_backslashes(is_share ? as_unc(project.folder().path(below)) : project.folder().path(below));
  const std::string baseline = folder + R"(\known.json)";

  CHECK(project.run({"lint", folder, "--fix", "--enable", "implicit-padding"}).status == 1);
  CHECK(read_file(project.folder().path(below + "/sub/a.comp")).contains("_pad0"));
  REQUIRE(project.run({"lint", folder, "--write-baseline", baseline}).status == 0);
  CHECK(Json::parse(read_file(project.folder().path(below + "/known.json")))
            .at("/findings/0/file"_json_pointer) == "b.comp");
  CHECK(project.run({"lint", folder, "--baseline", baseline}).status == 0);
}

TEST_CASE("an editor's unsaved header is found under any spelling of its URI, and answered under that one") {
  const std::string name = GENERATE("a.comp", "a.hlsl", "a.slang");
  LspClient client;
  client.initialize();
  client.folder().write("Éclair.h", "");
  // As VS Code writes a drive.
  std::string uri = client.uri("éCLAIR.H");
  uri.replace(uri.find(":/", 8) - 1, 2, core::lowercase(uri.substr(8, 1)) + "%3A");
  client.notify(
      "textDocument/didOpen",
      {{"textDocument", {{"uri", uri}, {"languageId", ""}, {"version", 0}, {"text", "void helper() {}"}}}});
  client.open(name, name == "a.comp"
                        ? "#version 450\n#include \"Éclair.h\"\nvoid main() {\nhelper(); }"
                        : "\n#include \"Éclair.h\"\n[numthreads(1, 1, 1)] void main() {\nhelper(); }");
  client.wait_until_checked(name);
  CHECK(client.diagnostics(name).empty());
  const Json places = client
                          .request("textDocument/definition", {{"textDocument", {{"uri", client.uri(name)}}},
                                                               {"position", {{"line", 3}, {"character", 1}}}})
                          .at("result");
  CHECK_THAT(places.dump(), Catch::Matchers::ContainsSubstring('"' + uri + '"'));
}

}  // namespace tests
