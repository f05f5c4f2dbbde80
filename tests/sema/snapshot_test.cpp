#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <random>
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/reachability.hpp"
#include "core/workspace/workspace.hpp"
#include "server/render/hints.hpp"

namespace tests {
namespace {

constexpr const char* header = "/snapshot/shared.h";
constexpr const char* shader = "/snapshot/a.hlsl";

/// Everything that the reader gives, as text.
std::string description_of(const core::Unit& unit) {
  const auto place = [](const core::SourceRange& range) {
    return range ? fmt::format("{}@{}:{} ", range.text(), range.file->path(), range.begin) : "";
  };
  const core::Declarations& read = *unit.declarations;
  std::string text = read.doubt;
  for (const core::Token& token : read.tokens)
    text += fmt::format("{}{}{}", token.text, token.follows_doubt ? "?" : "=", place(token.range));
  for (const core::Function& function : read.functions) text += place(function.name_range);
  for (const core::IncludeEdge& edge : read.sources.includes) text += place(edge.range) + edge.path.text();
  for (const core::Problem& problem : read.sources.problems) text += place(problem.range) + problem.message;
  for (const core::SkippedBranch& branch : read.sources.skipped)
    text += place(branch.directive) + spell(branch.tokens);
  const core::ShaderFacts facts = analyze(unit, nullptr);
  for (const server::Hint& hint : server::hints_for({&facts, 1}, {}))
    text += fmt::format("\n{} {}", hint.offset, hint.label);
  return text;
}

core::Unit read_whole(const std::map<std::string, std::string>& texts, const std::string& path,
                      const core::UserSettings& user) {
  core::Workspace workspace;
  for (const auto& [name, text] : texts) workspace.files().set_overlay(core::Path::verbatim(name), text);
  return workspace.read(core::Path::verbatim(path), user).value().front();
}

}  // namespace

TEST_CASE("an edit to code continues from a snapshot, and an edit to what comes before it makes a new one") {
  const std::string path = GENERATE("/snapshot/a.comp", "/snapshot/a.hlsl", "/snapshot/a.slang");
  const std::string start =
      path.ends_with(".slang") ? "import shared;\n" : "#version 450\n#include \"shared.slang\"\n";
  core::Workspace workspace;
  workspace.files().set_overlay(core::Path::canonical("/snapshot/shared.slang"), "struct S { float a; };");
  const auto snapshot_after = [&](const std::string& text) {
    workspace.edit(core::Path::verbatim(path), text + "void main() {}");
    return workspace.read(core::Path::verbatim(path), {}).value().front().declarations->snapshot;
  };
  const auto first = snapshot_after(start);
  REQUIRE(first != nullptr);
  CHECK(snapshot_after(start + "struct T { S s; };") == first);
  workspace.files().set_overlay(core::Path::canonical("/snapshot/shared.slang"), "struct S { float b; };");
  const auto second = snapshot_after(start);
  CHECK(second != first);
  CHECK(snapshot_after(start + (path.ends_with(".slang") ? "import other;\n" : "#define N 2\n")) != second);
}

TEST_CASE("after any edits, reading from a snapshot gives what reading the whole shader does") {
  const std::string edited = GENERATE(shader, header);
  const std::vector<std::string> lines{"#define N 3",
                                       "#undef N",
                                       "#ifdef N",
                                       "#ifndef M",
                                       "#else",
                                       "#endif",
                                       "#include \"shared.h\"",
                                       "#include \"open.h\"",
                                       "#include \"gone.h\"",
                                       "#pragma once",
                                       "#pragma pack_matrix(row_major)",
                                       "// note",
                                       "",
                                       "#define WIDE(x) x##4",
                                       "cbuffer B { float a[N]; float2x3 m; WIDE(float) b; Inner i; };",
                                       "Texture2D t;",
                                       "struct Inner { half h; float f[__COUNTER__ + 1]; };",
                                       "float16_t small;",
                                       "named;",
                                       "float f() { return __LINE__; }"};
  std::map<std::string, std::string> texts{
      {"/snapshot/open.h", "struct Open { float x; }"},
      {header, "#pragma once\n#define M 2\nstruct Shared { float s[M]; };\n"},
      {shader, "#define N 1\n#include \"shared.h\"\nvoid main() {}\n"}};
  const core::UserSettings user{
      .settings = {.language = core::Language::hlsl, .context = core::Path::verbatim(shader)}};
  core::Workspace workspace;
  for (const auto& [name, text] : texts) workspace.files().set_overlay(core::Path::verbatim(name), text);

  std::mt19937 random{7};  // NOLINT(bugprone-random-generator-seed): the test must repeat
  std::vector<std::string> typed;
  const std::string original = texts[edited];
  int continued = 0;
  for (int round = 0; round < 300; ++round) {
    if (typed.size() > 7) typed.clear();
    typed.insert(typed.begin() + static_cast<int>(random() % (typed.size() + 1)),
                 lines[random() % lines.size()] + "\n");
    texts[edited] = std::string{std::from_range, typed | std::views::join} + original;
    workspace.edit(core::Path::verbatim(edited), texts[edited]);
    const core::Unit unit = workspace.read(core::Path::verbatim(edited), user).value().front();
    INFO(texts[edited]);
    REQUIRE(description_of(unit) == description_of(read_whole(texts, edited, user)));
    continued += unit.declarations->snapshot ? 1 : 0;
  }
  CHECK(continued > 100);
}

TEST_CASE("what an entry point reaches follows each edit, to a body or to a declaration that a body uses") {
  const std::string path = GENERATE("/snapshot/a.hlsl", "/snapshot/a.slang");
  core::Workspace workspace;
  workspace.files().set_overlay(core::Path::canonical("/snapshot/shared.slang"), R"(
    Texture2D whole; Texture2D real; Texture2D other;
    float4 pick(int x) { return whole[0.xx]; }
    float4 pick(float x) { return real[0.xx]; })");
  const auto reached = [&](std::string_view declaration, std::string_view inner, std::string_view main) {
    workspace.edit(core::Path::verbatim(path),
                   fmt::format("{}\n{}\nfloat4 inner() {{ return {}; }}\nfloat4 main() {{ return {}; }}",
                               path.ends_with(".slang") ? "import shared;" : "#include \"shared.slang\"",
                               declaration, inner, main));
    const core::Unit unit = workspace.read(core::Path::verbatim(path), {}).value().front();
    REQUIRE(unit.declarations->snapshot != nullptr);
    std::vector<std::string> names;
    for (const std::size_t index : reach_of(*unit.declarations, "main").variables)
      names.push_back(unit.declarations->variables[index].field.name);
    return core::join(names, " ");
  };
  CHECK(reached("static int n;", "pick(n)", "inner()") == "whole n");
  CHECK(reached("static int n;", "pick(n)", "inner() + other[0.xx]") == "whole other n");
  CHECK(reached("static float n;", "pick(n)", "inner()") == "real n");
  CHECK(reached("static float n;", "pick((int)n)", "inner()") == "whole n");
  CHECK(reached("static float n;", "pick((int)n)", "0").empty());
}

}  // namespace tests
