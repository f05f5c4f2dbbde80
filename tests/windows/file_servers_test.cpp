// The only server here is this machine, whose files show whether it was reached.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/file_servers.hpp"
#include "protocol/uri.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/project.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/windows/spellings.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* servers_variable = "SHADELENS_FILE_SERVERS";
constexpr const char* telling_header = "void f() { only_on_the_share; }";

std::string shader_calling_into(const std::string& name, const std::string& header) {
  const bool is_glsl = name.ends_with(".comp");
  return fmt::format("{}\n#include \"{}\"\n{}void main() {{ f(); }}", is_glsl ? "#version 450" : "", header,
                     is_glsl ? "" : "[numthreads(1, 1, 1)] ");
}

/// Until the user names the server, `lint` reads nothing there, and says how to allow it.
void check_server_needs_naming(const Project& project) {
  const auto report_with = [&project](const std::string& servers) {
    const ScopedVariable allowed{servers_variable, servers};
    const Outcome outcome = project.run({"lint"});
    return outcome.out + outcome.error;
  };
  CHECK_THAT(report_with("localhost2"), ContainsSubstring("the server 'localhost'") &&
                                            ContainsSubstring(servers_variable) &&
                                            !ContainsSubstring("only_on_the_share"));
  CHECK_THAT(report_with("nas; LocalHost"),
             ContainsSubstring("only_on_the_share") && !ContainsSubstring(servers_variable));
}

}  // namespace

TEST_CASE("only a server's whole name allows it") {
  const ScopedVariable allowed{servers_variable, ";localhost;"};
  const auto is_refused = [](const char* written) {
    return core::file_servers::refusal_of(core::Path::verbatim(written)).has_value();
  };
  for (const char* written : {"C:/a.h", "a.h", R"(\\LOCALHOST\c$\a.h)", R"(\\?\UNC\localhost\c$\a.h)"})
    CHECK_FALSE(is_refused(written));
  for (const char* written : {"//local/c$/a.h", "//localhost@80/c$/a.h", "///local/c$/a.h", "//./pipe/a"})
    CHECK(is_refused(written));
}

TEST_CASE("an include cannot lead to a file server that the user has not named") {
  const std::string name = GENERATE("a.comp", "a.hlsl", "a.slang");
  const ScratchFolder library;
  library.write("b.h", telling_header);
  const std::string header = as_unc(library.path("b.h"));
  for (const std::string& written : {header, R"(\\?\UNC)" + header.substr(1)}) {
    CAPTURE(name, written);
    check_server_needs_naming(Project{{name, shader_calling_into(name, written)}});
  }
}

TEST_CASE("an include that only DXC comes to cannot lead to such a server") {
  const ScratchFolder library;
  library.write("b.h", telling_header);
  const Project project{{"a.hlsl", fmt::format("#ifdef __clang_version__\n#include \"{}\"\n#endif\n"
                                               "[numthreads(1, 1, 1)] void main() {{}}",
                                               with_backslashes(as_unc(library.path("b.h"))))}};
  for (const std::string servers : {"", "localhost"}) {
    const ScopedVariable allowed{servers_variable, servers};
    CHECK_THAT(project.message(), ContainsSubstring(servers.empty() ? "not found" : "only_on_the_share"));
  }
}

TEST_CASE("settings cannot lead to a file server that the user has not named") {
  const ScratchFolder library;
  const std::string folder = as_unc(library.path());
  const Project project{{"a.comp", shader_calling_into("a.comp", "b.h")}};
  const Json commands = Json::array({{{"directory", project.folder().path()},
                                      {"file", "a.comp"},
                                      {"arguments", {"glslc", "-I", folder, "a.comp"}}}});
  library.write("b.h", telling_header);
  library.write("commands.json", commands.dump());
  project.folder().write("commands.json", commands.dump());
  for (const Json& settings : {Json{{"includePaths", {folder}}}, Json{{"compileCommands", "commands.json"}},
                               Json{{"compileCommands", folder + "/commands.json"}}}) {
    CAPTURE(settings.dump());
    project.folder().write("shadelens.json", settings.dump());
    check_server_needs_naming(project);
  }
}

TEST_CASE("a file that the editor opens on a server is compiled, also by a worker that was running") {
  const ScopedVariable none{servers_variable, ""};
  const ScratchFolder library;
  library.write("b.h", "void f() { vec2 v = vec3(0); }");
  LspClient client;
  client.initialize();
  client.open("first.comp", "#version 450\nvoid main() {}");
  client.wait_until_checked("first.comp");

  const std::string uri = protocol::uri_of_path(as_unc(library.path("a.comp")));
  client.notify(
      "textDocument/didOpen",
      {{"textDocument",
        {{"uri", uri}, {"languageId", ""}, {"version", 0}, {"text", shader_calling_into("a.comp", "b.h")}}}});
  client.request("textDocument/codeLens", {{"textDocument", {{"uri", uri}}}});
  // Only glslang finds this error.
  CHECK_THAT(Json(client.take_all("textDocument/publishDiagnostics")).dump(),
             ContainsSubstring("cannot convert"));
}

}  // namespace tests
