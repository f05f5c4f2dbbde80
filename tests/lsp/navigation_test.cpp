#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>

#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Strings = std::vector<std::string>;

/// A project in which `@a` marks the place after it as "a". One mark can stand in many places.
class Marked {
 public:
  /// The last file is opened.
  explicit Marked(const std::vector<std::pair<std::string, std::string>>& files,
                  const Json& settings = nullptr) {
    capabilities = client.initialize(editor_capabilities({{"experimental", {{"shadelensStatus", true}}}}),
                                     settings)["capabilities"];
    std::string text;
    for (const auto& [name, marked] : files) client.folder().write(name, text = strip(name, marked));
    client.open(opened_ = files.back().first, text);
  }

  Json ask(const std::string& method, Json params = Json::object()) {
    params["textDocument"] = {{"uri", client.uri(opened_)}};
    return client.request("textDocument/" + method, params).at("result");
  }

  /// At the last place of a mark.
  Json ask_at(const std::string& method, char mark, Json params = Json::object()) {
    params["position"] = places_.at(mark).back().at("position");
    return ask(method, std::move(params));
  }

  /// The marks at the starts of some locations, with `?` for each that has none.
  std::string marks_of(const Json& locations) {
    std::string marks;
    for (const Json& each : locations) {
      const Json place{{"uri", each.value("uri", client.uri(opened_))}, {"position", each["range"]["start"]}};
      const auto found = std::ranges::find_if(
          places_, [&place](const auto& entry) { return std::ranges::contains(entry.second, place); });
      marks += found == places_.end() ? '?' : found->first;
    }
    std::ranges::sort(marks);
    return marks;
  }

  /// Each lower-case mark leads to the places of its capital, or nowhere when there are none.
  void check_definitions() {
    for (const auto& [mark, places] : places_) {
      if (mark < 'a') continue;
      const auto capital = static_cast<char>(mark - 'a' + 'A');
      for (const Json& place : places) {
        CAPTURE(mark, place);
        CHECK(marks_of(ask("definition", {{"position", place["position"]}})) ==
              std::string(places_.contains(capital) ? places_.at(capital).size() : 0, capital));
      }
    }
  }

  std::string hover(char mark) {
    const Json answer = ask_at("hover", mark);
    return answer.is_null() ? "" : answer["contents"]["value"];
  }

  Json inactive() { return client.take_method("shadelens/status")["params"]["inactive"]; }

  LspClient client;
  Json capabilities;

 private:
  std::string strip(const std::string& name, std::string_view marked) {
    std::string text;
    for (std::size_t at = 0; at < marked.size(); ++at) {
      if (marked[at] != '@') {
        text += marked[at];
        continue;
      }
      const Json position{{"line", std::ranges::count(text, '\n')},
                          {"character", text.size() - (text.rfind('\n') + 1)}};
      places_[marked[++at]].push_back({{"uri", client.uri(name)}, {"position", position}});
    }
    return text;
  }

  std::string opened_;
  std::map<char, std::vector<Json>> places_;
};

std::string outline(const Json& symbols) {
  std::string text;
  for (const Json& each : symbols) {
    text += (text.empty() ? "" : " ") + each["name"].get<std::string>();
    if (!each["children"].empty()) text += fmt::format("({})", outline(each["children"]));
  }
  return text;
}

Strings spans(const Json& ranges) {
  Strings all;
  for (const Json& each : ranges)
    all.push_back(fmt::format("{}-{}{}", each["startLine"].get<int>(), each["endLine"].get<int>(),
                              each.value("kind", "")));
  return all;
}

}  // namespace

TEST_CASE("definitions in GLSL: types, members, resources, functions, locals, macros and includes") {
  Marked{{{"light.glsl", "@I#define @MCOUNT 4\nstruct @LLight { vec3 @Ccolour; float power; };\n"},
          {"a.frag", R"(#version 450
#include @i"light.glsl"
layout(@zbinding = 0) uniform Scene { @lLight @Alights[@mCOUNT]; float binding; } @Sscene;
layout(binding = 1) uniform Loose { float @Ppower; };
layout(binding = 2) uniform sampler2D @Talbedo;
layout(buffer_reference) buffer @NNode { float @Wweight; };
float shade(float @zpower);
float @Fshade(float @Qpower) { return @qpower; }
float @Gshade(float a, float b) { return a * @ppower; }
void main() {
  @nNode node;
  vec3 @Vv = @sscene.@alights[0].@ccolour * @fshade(node.@wweight) * @gshade(1, 2);
  @ztexture(@talbedo, @vv.@zxy);
  unknown.@zpower;
})"}}}.check_definitions();
}

TEST_CASE("definitions in HLSL: namespaces, aliases, enumerations, methods, bases and macro arguments") {
  Marked{{{"a.hlsl", R"(#define SQUARE(x) ((x) * (x))
namespace @NSky {
struct @CCloud { static const uint @Klayers = 2; float @Ddensity; float @Mmass() { return @ddensity; } };
struct Storm : @cCloud { float power() { return @ddensity * @mmass(); } };
}
typedef @nSky::@cCloud @APuff;
enum @EMode { @Ffast, slow };
template <typename T> struct @BBox { T @Vvalue; };
static const float COLOR = 1;
cbuffer Frame { float @Ttime; float length; };
float4 main(float4 c : @zCOLOR) : SV_Target {
  @aPuff puff; Sky::Storm storm; @bBox<float> box; @eMode mode = @ffast;
  return SQUARE(@ttime) + puff.@mmass() + storm.@mmass() + storm.@ddensity + Sky::Cloud::@klayers + box.@vvalue
      + Mode::@ffast + @zlength(c);
})"}}}.check_definitions();
}

TEST_CASE("definitions in Slang cross imports") {
  Marked{{{"lib/sky.slang",
           "@Ipublic struct @CCloud { public float @Ddensity; public static float @Mmake() { return 1; } }\n"
           "public enum Mode { @Ffast }\n"},
          {"a.slang", R"(import lib.@isky;
extension Cloud { float @Ttwice() { return 2 * @ddensity; } }
float f(@cCloud cloud) { let mode = Mode.@ffast; return cloud.@ddensity + Cloud.@mmake() + cloud.@ttwice(); }
)"}}}.check_definitions();
}

TEST_CASE("a macro leads to the definition that holds where it is used") {
  Marked{{{"a.hlsl", R"(#define TWICE (2 * @aN)
#if 0
#define N 0
#else
#define @AN 1
#endif
#define SHADOW(N) @zN
#if defined(@aN)
static int a = @aN;
#endif
#undef N
static int b = @zN;
#define @BN 2
static int c = @bN;
)"}}}.check_definitions();
}

TEST_CASE("references reach shaders that are not open, and leave out other things of the same name") {
  Marked project{
      {{"light.h", "#define @MN 2\nstruct Light { float @Ppower; };\n"},
       {"b.comp", "#version 450\n#include \"light.h\"\nvoid main() { Light l[@nN]; l[0].@qpower = 1; }"},
       {"c.comp",
        "#version 450\n#define N 1\nstruct Light { float power; };\nvoid main() { Light l; l.power = N; }"},
       {"a.comp",
        "#version 450\n#include \"light.h\"\n// power\n"
        "void main() { Light l; float @Vpower = l.@ppower; l.@ppower = @vpower + @mN; }"}}};
  const auto references = [&project](char mark, bool with_declaration) {
    return project.marks_of(
        project.ask_at("references", mark, {{"context", {{"includeDeclaration", with_declaration}}}}));
  };
  CHECK(references('p', true) == "Pppq");
  CHECK(references('p', false) == "ppq");
  CHECK(references('v', true) == "Vv");
  CHECK(references('m', true) == "Mmn");
  CHECK(project.marks_of(project.ask_at("documentHighlight", 'p')) == "pp");
}

TEST_CASE("an id in SPIR-V text has references") {
  Marked module{
      {{"a.spvasm",
        "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
        "@F%float = OpTypeFloat 32\n%v2 = OpTypeVector @f%float 2\n%v3 = OpTypeVector @f%float 3\n"}}};
  CHECK(module.marks_of(module.ask_at("references", 'f', {{"context", {{"includeDeclaration", true}}}})) ==
        "Fff");
  CHECK(module.ask("documentSymbol").empty());
}

TEST_CASE("the outline nests, and keeps to the file") {
  Marked project{{{"other.hlsli", "struct Other { float x; };"}, {"a.hlsl", R"(#include "other.hlsli"
#define N 2
#if 0
#define HIDDEN
#endif
namespace Sky { struct Cloud { float a, b; float mass() { return a; } }; enum Mode { fast, slow }; }
typedef struct { float c; } Plain;
cbuffer Frame { float time; };
Texture2D albedo;
void half_typed( {
)"}}};
  CHECK(outline(project.ask("documentSymbol")) ==
        "N Sky(Cloud(a b mass) Mode(fast slow)) Plain(c) Frame(time) albedo");
}

TEST_CASE("workspace symbols come from shaders and their headers, saved or not, but not from C++") {
  Marked project{{{"shared.h", "struct @ALightGrid { float x; };"},
                  {"host.h", "struct LightHost { float x; };"},
                  {"b.hlsl", "#include \"shared.h\"\nfloat @Bspotlight() { return 1; }"},
                  {"a.comp", "#version 450\nstruct @CLight { float x; };"}}};
  const auto find = [&project](const std::string& query) {
    std::string marks;
    for (const Json& each : project.client.request("workspace/symbol", {{"query", query}})["result"])
      marks += project.marks_of(Json::array({each["location"]}));
    return marks;
  };
  CHECK(find("light") == "CAB");
  CHECK(find("lgrd") == "A");
  project.client.edit("a.comp", 1, 7, 5, "Lamp");
  CHECK(find("light") == "AB");
}

TEST_CASE("folds cover braces, branches, regions, comments and includes; includes are links") {
  Marked project{{{"b.hlsli", ""}, {"a.hlsl", R"(// One
// two
#include @L"b.hlsli"
#include "missing.hlsli"
#pragma region types
struct A
{
  float x; /* not
  folded */
};
#pragma endregion
#if X
void f(int a) {
#else
void f() {
#endif
  return;
}
)"}}};
  CHECK(spans(project.ask("foldingRange")) ==
        Strings{"0-1comment", "2-3imports", "4-9region", "5-8", "11-12", "13-14", "14-16"});
  const Json links = project.ask("documentLink");
  CHECK(project.marks_of(links) == "L");
  CHECK(links.at(0)["target"] == project.client.uri("b.hlsli"));
}

TEST_CASE("a hover expands a macro as it stands there") {
  Marked project{{{"a.hlsl", R"(#define N 2
#define @dMUL(a, b) ((a) * (b) * N)
#define TICKS "```"
static int x = @aMUL(1,
                   N + 1);
#undef N
#define N 3
#if @bN > @cLEVEL
#endif
static int MUL2 = @eMUL;
string s = @fTICKS;
)"}},
                 {{"defines", {"LEVEL=7"}}}};
  CHECK(project.hover('a') ==
        "```hlsl\n#define MUL(a, b) ((a) * (b) * N)\n```\n\nExpands to:\n\n```hlsl\n((1) * (2 + 1) * 2)\n```");
  CHECK_THAT(project.hover('b'), ContainsSubstring("to:\n\n```hlsl\n3\n"));
  CHECK_THAT(project.hover('c'), ContainsSubstring("from the settings") && ContainsSubstring("\n7\n"));
  CHECK_THAT(project.hover('d'), ContainsSubstring("#define MUL") && !ContainsSubstring("Expands"));
  CHECK(project.hover('e').empty());
  CHECK_THAT(project.hover('f'), ContainsSubstring("````hlsl\n\"```\"\n````"));
}

TEST_CASE("a branch is inactive when no target takes it, and a target can be picked") {
  Marked project{
      {{"a.hlsl", "#ifdef __spirv__\nint a;\n#else\nint b;\n#endif\n#if 0\n// c\nint c;\n\n#endif\n"}},
      {{"targets", {"d3d12", "vulkan"}}}};
  CHECK(spans(project.inactive()) == Strings{"6-8"});
  const auto pick = [&project](const std::string& target) {
    return project.client.request(
        "workspace/executeCommand",
        {{"command", "shadelens.selectTarget"}, {"arguments", {project.client.uri("a.hlsl"), target}}});
  };
  pick("vulkan");
  const Json status = project.client.take([](const Json& message) {
    return message.value("method", "") == "shadelens/status" && message["params"]["targets"] == Json{"vulkan"};
  });
  CHECK(spans(status["params"]["inactive"]) == Strings{"3-3", "6-8"});
  CHECK_THAT(pick("vulcan")["error"]["message"], ContainsSubstring("vulkan"));
}

TEST_CASE("a header that is included twice is not inactive inside its guard") {
  Marked project{{{"a.comp", "#version 450\n#include \"b.glsl\"\n#include \"b.glsl\"\nvoid main() {}"},
                  {"b.glsl", "#ifndef B\n#define B\n#define @NN 1\n#if @nN == 2\nint a;\n#endif\n#endif\n"}}};
  CHECK(spans(project.inactive()) == Strings{"4-4"});
  project.check_definitions();
}

TEST_CASE("navigation and dimming can be left to another server") {
  Marked project{{{"a.hlsl", "#define N 1\n#if 0\nint b;\n#endif\nstatic int a = @nN;"}},
                 {{"navigation", false}, {"dimInactive", false}}};
  CHECK(project.capabilities.contains("hoverProvider"));
  CHECK_FALSE(project.capabilities.contains("definitionProvider"));
  CHECK(project.ask_at("definition", 'n').is_null());
  CHECK(project.hover('n').empty());
  CHECK(project.inactive().empty());
}

TEST_CASE("navigation answers at every truncation of a shader") {
  const std::string whole =
      "#define M(a) a\n#if M(1)\nnamespace A::B { enum class E : int { x = 1 };\n"
      "typedef struct S : T { static const int n = M(2); int f(int p : P) { return p.q; } } U[2];\n"
      "} /* c */\n#endif\n";
  LspClient client;
  client.initialize();
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    const std::string text = whole.substr(0, size);
    client.open("a.hlsl", text);
    const Json params{{"textDocument", {{"uri", client.uri("a.hlsl")}}},
                      {"position", {{"line", std::ranges::count(text, '\n')}, {"character", 999}}}};
    for (const std::string method : {"definition", "documentHighlight", "documentSymbol", "foldingRange"}) {
      CAPTURE(text, method);
      REQUIRE(client.request("textDocument/" + method, params).contains("result"));
    }
  }
}

}  // namespace tests
