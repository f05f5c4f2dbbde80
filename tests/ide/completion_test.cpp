#include "core/ide/completion.hpp"

#include <catch2/catch_test_macros.hpp>

#include "core/base/text.hpp"
#include "core/workspace/workspace.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {
namespace {

using Labels = std::vector<std::string>;

/// The completions at the `@` of a shader that is read and not compiled.
class Offered {
 public:
  Offered(const std::string& name, std::string text, const std::map<std::string, std::string>& others = {}) {
    const ScratchFolder folder;
    const std::size_t mark = text.find('@');
    folder.write(name, text.erase(mark, 1));
    for (const auto& [other, its_text] : others) folder.write(other, its_text);
    core::Workspace workspace;
    const std::vector<core::Unit> units = workspace.read(core::Path::canonical(folder.path(name)), {}).value();
    const std::vector<core::ShaderFacts> facts{analyze(units.front(), nullptr)};
    // From the end, since loading drops a byte order mark.
    const std::size_t cursor = units.front().file->text().size() - (text.size() - mark);
    core::Completions found = completions_at(units.front(), facts, cursor);
    if (found.typed) replaced = found.typed.text();
    items_ = std::move(found.items);
    for (const core::Completion& each : items_) labels.push_back(each.label);
  }

  [[nodiscard]] bool has(std::string_view label) const { return std::ranges::contains(labels, label); }
  [[nodiscard]] std::string first() const { return labels.empty() ? "" : labels.front(); }
  [[nodiscard]] Labels sorted() const {
    Labels all = labels;
    std::ranges::sort(all);
    return all;
  }
  [[nodiscard]] core::Completion operator[](std::string_view label) const {
    const auto found = std::ranges::find(items_, label, &core::Completion::label);
    REQUIRE(found != items_.end());
    return *found;
  }

  Labels labels;
  std::string replaced;

 private:
  std::vector<core::Completion> items_;
};

Offered in_glsl(std::string_view declarations, std::string_view code, const std::string& name = "a.frag") {
  return {name, fmt::format("#version 450\n{}\nvoid main() {{\n  {}\n}}\n", declarations, code)};
}

Offered in_hlsl(std::string_view declarations, std::string_view code, const std::string& name = "a.hlsl") {
  return {name, fmt::format("{}\nvoid work() {{\n  {}\n}}\nfloat4 main() : SV_Target {{ return 0; }}\n",
                            declarations, code)};
}

Offered in_slang(std::string_view declarations, std::string_view code) {
  return in_hlsl(declarations, code, "a.slang");
}

TEST_CASE("completion offers the members of what is before the dot, however half typed the line is") {
  constexpr std::string_view lights =
      "struct Light { float3 colour; float power; };\nStructuredBuffer<Light> lights;\nLight brightest(int a, "
      "int b);\n"
      "ByteAddressBuffer raw;\n#define SUN lights[0]\n#define TWICE(x) (2 * (x))\n#define DROP(x)";
  for (const std::string_view code :
       {"lights[0].@", "float a = max(1, lights[min(1, 2)].@", "if (brightest(1, 2).@", "SUN.@",
        "TWICE(SUN.@);", "DROP(lights[1].@);", "raw.Load<Light>(0).@", "Light l;\n  (l).@\n  float b = 1;",
        "Light l; if (1 > 0) (l).@", "for (Light l; l.@", "Light l;\n#if 0\n  l.@\n#endif",
        "Light l;\n#define OWN l.@", "Light l; x = (float)l.@"}) {
    CAPTURE(code);
    CHECK(in_hlsl(lights, code).labels == Labels{"colour", "power"});
  }
  CHECK(in_glsl("uniform Scene { mat4 view; float time; } scene;", "scene.@").labels == Labels{"view", "time"});
}

TEST_CASE("completion offers members through bases, templates, extensions and constraints") {
  CHECK(in_hlsl("struct A { int a; };\nstruct B : A { int b; void f() {} };\nConstantBuffer<B> cb;", "cb.@")
            .sorted() == Labels{"a", "b", "f"});
  CHECK(
      in_hlsl("template <typename T> struct Box { T held; };\nstruct A { int a; };\nBox<A> box;", "box.held.@")
          .labels == Labels{"a"});
  CHECK(in_slang("struct A { int a; __init() {} }\nextension A { int twice() { return 2 * a; } "
                 "}\nParameterBlock<A> p;",
                 "p.@")
            .sorted() == Labels{"a", "twice"});
  CHECK(
      Offered{"a.slang", "interface IShape { float area(); }\nfloat f<T : IShape>(T shape) { return shape.@ }"}
          .labels == Labels{"area"});
  CHECK(Offered{"a.slang",
                "interface I { float area(); } typealias Both = I & J; interface J { float side(); }\n"
                "float f<T : Both>(T shape) { return shape.@ }"}
            .sorted() == Labels{"area", "side"});
  CHECK(Offered{"a.slang",
                "interface I { float area(); } interface J { float side(); } typedef I & J Both;\n"
                "float f<T : Both>(T shape) { return shape.@ }"}
            .sorted() == Labels{"area", "side"});
  CHECK(in_hlsl("namespace Sky { float height; struct Cloud {}; }", "Sky::@").sorted() ==
        Labels{"Cloud", "height"});
  CHECK(in_slang("enum Mode { Fast, Exact }", "Mode m = Mode.@").labels == Labels{"Fast", "Exact"});
  CHECK(in_slang("struct A { int own; static int shared_; }", "A.@").labels == Labels{"shared_"});
}

TEST_CASE("completion offers a private member only inside its type") {
  const std::string type = "struct A { int open_; private int hidden; private int secret() { return 1; }\n";
  CHECK(in_slang(type + "}", "A a; a.@").labels == Labels{"open_"});
  CHECK(in_slang(type + "}\nstruct B { int f(A a) { return a.@ } }", "").labels == Labels{"open_"});
  CHECK(in_slang(type + "int f(A a) { return a.@ } }", "").sorted() ==
        Labels{"f", "hidden", "open_", "secret"});
}

TEST_CASE("completion offers the methods that a resource has") {
  const Offered texture = in_hlsl("Texture2D<float2> map;", "map.@");
  CHECK(texture.has("SampleLevel"));
  CHECK(texture["Sample"].detail.starts_with("float2 Sample(SamplerState"));
  CHECK_FALSE(in_hlsl("RWTexture2D<float> map;", "map.@").has("Sample"));
  CHECK(in_hlsl("AppendStructuredBuffer<int> list;", "list.@").sorted() == Labels{"Append", "GetDimensions"});
}

TEST_CASE("completion offers only the swizzles that a type has") {
  CHECK(in_hlsl("", "float2 uv; uv.@").labels == Labels{"x", "y", "xy", "r", "g", "rg"});
  CHECK(in_hlsl("", "float3 v; v.zy@").sorted() == Labels{"zy", "zyx", "zyy", "zyz"});
  CHECK(in_hlsl("", "float4 v; v.xr@").labels.empty());
  CHECK(in_hlsl("", "float2x1 m; m._m@").sorted() == Labels{"_m00", "_m10"});
  CHECK(in_glsl("", "mat2 m; m.@").labels == Labels{"length"});
  CHECK(in_glsl("", "vec4 c; vec3 d = c.r@").first() == "rgb");
}

TEST_CASE("completion offers the names that are in scope, and no others") {
  const Offered offered{"a.hlsl", R"(
static float the_global;
float other(float the_other_parameter) { float the_other_local; return 0; }
float f(float the_parameter) {
  { float the_closed; }
  for (int the_finished = 0; the_finished < 1; ++the_finished) {}
  float the_outer;
  for (int the_counter = 0; the_counter < 1; ++the_counter) {
    float the_own = the_@
    float the_later;
  }
}
static float the_later_global;
)"};
  CHECK(offered.sorted() == Labels{"the_counter", "the_global", "the_outer", "the_parameter"});
  CHECK(in_hlsl("", "for (int index = 0; ind@")["index"].detail == "int index");
  CHECK(in_hlsl("static int same;", "float same; sam@")["same"].detail == "float same");
  CHECK(Offered{"a.hlsl", "struct A { float f() { return wei@ } float weight; };"}.first() == "weight");
  CHECK(Offered{"a.slang", "void f() { lat@ }\nvoid later() {}"}.first() == "later");
  CHECK(Offered{"a.slang", "import lib;\nvoid f() { from@ }", {{"lib.slang", "void fromLib() {}"}}}.first() ==
        "fromLib");
  CHECK(in_hlsl("", "\n#if 0\n  float unseen;\n  uns@\n#endif").first() == "unseen");
}

TEST_CASE("completion offers the macros that are defined at the cursor") {
  const Offered offered{
      "a.hlsl",
      "#include \"early.h\"\n#define M_OWN(x) x // Gives x.\n#define M_GONE\n#undef M_GONE\n#if 0\n"
      "#define M_SKIPPED\n#endif\nvoid main() { M_@ }\n#include \"late.h\"\n#define M_LATER\n",
      {{"early.h", "#define M_EARLY 1\n"}, {"late.h", "#define M_LATE 1\n"}}};
  CHECK(offered.labels == Labels{"M_OWN", "M_EARLY"});
  CHECK(offered["M_OWN"].detail == "#define M_OWN(x) x");
  CHECK(offered["M_OWN"].documentation == "Gives x.");
  CHECK(in_hlsl("#define FAST 1\nstatic int FAKE;\n#if FA@\n#endif", "").labels == Labels{"FAST"});
  CHECK(in_hlsl("#define SQUARE(value) val@", "").first() == "value");
}

TEST_CASE("completion offers as text the words of the shader whose meaning is unknown") {
  CHECK(in_glsl("ELEMENT_TYPE first;", "ELE@")["ELEMENT_TYPE"].kind == core::CompletionKind::text);
  CHECK(in_glsl("", "from_missing_header(); from@").labels == Labels{"from_missing_header"});
  CHECK(in_glsl("void f() { int OTHERS_LOCAL; OTHERS_LOCAL = 1; }", "OTHER@").labels.empty());
  CHECK(in_hlsl("template <typename T> void f(T a) { a.size = a.@ }", "").labels == Labels{"size"});
}

TEST_CASE("completion offers GLSL's built-ins by stage, version and extension") {
  CHECK(in_glsl("", "gl_Fr@").has("gl_FragCoord"));
  CHECK_FALSE(in_glsl("", "gl_Fr@", "a.vert").has("gl_FragCoord"));
  CHECK(in_glsl("", "gl_Po@", "a.vert").first() == "gl_Position");
  CHECK_FALSE(in_glsl("", "gl_Po@").has("gl_Position"));
  CHECK_FALSE(in_glsl("", "dF@", "a.vert").has("dFdx"));
  CHECK_FALSE(in_glsl("", "disc@", "a.vert").has("discard"));

  const auto in_version = [](std::string_view version, std::string_view typed) {
    return Offered{"a.frag", fmt::format("#version {}\nvoid main() {{ {}@ }}", version, typed)};
  };
  CHECK(in_version("120", "gl_Frag").has("gl_FragColor"));
  CHECK_FALSE(in_version("300 es", "gl_Frag").has("gl_FragColor"));
  CHECK_FALSE(in_version("120", "texel").has("texelFetch"));
  CHECK(in_version("130", "texel").has("texelFetch"));
  CHECK_FALSE(in_version("330", "dv").has("dvec3"));
  CHECK(in_version("400", "dv").has("dvec3"));

  constexpr std::string_view ballot = "#extension GL_KHR_shader_subgroup_ballot : require";
  CHECK_FALSE(in_glsl("", "ray@").has("rayQueryEXT"));
  CHECK(in_glsl("#extension GL_EXT_ray_query : enable", "ray@").has("rayQueryEXT"));
  CHECK_FALSE(in_glsl("", "subgroup@").has("subgroupBallot"));
  CHECK(in_glsl(ballot, "subgroup@").has("subgroupBallot"));
  CHECK(in_glsl(ballot, "subgroup@").has("subgroupElect"));
  CHECK_FALSE(in_glsl(ballot, "subgroup@").has("subgroupAdd"));
}

TEST_CASE("completion offers HLSL's built-ins by stage and shader model") {
  CHECK_FALSE(Offered{"a.hlsl", "[numthreads(1, 1, 1)] void main() { cli@ }"}.has("clip"));
  CHECK(in_hlsl("", "cli@").has("clip"));
  CHECK(in_hlsl("", "Resource@").has("ResourceDescriptorHeap"));
  CHECK_FALSE(Offered{
      "a.hlsl", "void main() { Resource@ }", {{"shadelens.json", R"({"conventions": {"shaderModel": "6.5"}})"}}}
                  .has("ResourceDescriptorHeap"));
  CHECK_FALSE(in_hlsl("", "__@").has("__DescriptorHeap"));
}

TEST_CASE("completion offers the keywords that can stand there") {
  CHECK(in_hlsl("", "ret@").first() == "return");
  CHECK_FALSE(in_hlsl("", "int a = ret@").has("return"));
  CHECK_FALSE(in_hlsl("", "cbu@").has("cbuffer"));
  CHECK(in_hlsl("cbu@", "").first() == "cbuffer");
  CHECK_FALSE(in_hlsl("nor@", "").has("normalize"));
  CHECK(in_slang("ext@", "").has("extension"));
  CHECK_FALSE(in_hlsl("ext@", "").has("extension"));
  CHECK(in_glsl("#ext@", "").labels == Labels{"extension"});
  CHECK(in_glsl("#extension GL_EXT_scalar@", "").labels == Labels{"GL_EXT_scalar_block_layout"});
  CHECK(in_glsl("#extension GL_EXT_scalar_block_layout : re@", "").labels == Labels{"require"});
}

TEST_CASE("completion offers semantics, attributes and layout qualifiers") {
  CHECK(in_hlsl("struct V {\n  float4 p : SV_P@\n};", "").first() == "SV_Position");
  CHECK(in_hlsl("struct V { float2 uv : MY_UV; };\nstruct W { float2 uv : MY@ };", "").labels ==
        Labels{"MY_UV"});
  const Offered of_compute{"a.hlsl", "[numthreads(1, 1, 1)] void main(uint3 id : SV_@) {}"};
  CHECK(of_compute.sorted() ==
        Labels{"SV_DispatchThreadID", "SV_GroupID", "SV_GroupIndex", "SV_GroupThreadID"});
  CHECK(in_hlsl("struct Base {};\nstruct D : Ba@", "").first() == "Base");

  CHECK(in_hlsl("[num@", "").first() == "numthreads");
  CHECK(in_hlsl("", "[unr@").labels == Labels{"unroll"});
  CHECK(in_hlsl("", "int unread[2]; unread[unr@").has("unread"));
  CHECK_FALSE(in_hlsl("", "int unread[2]; unread[unr@").has("unroll"));
  const Offered in_namespace = in_hlsl("[[vk::pus@", "");
  CHECK(in_namespace.labels == Labels{"vk::push_constant"});
  CHECK(in_namespace.replaced == "vk::pus");
  CHECK(in_slang("[shader(\"fr@", "").labels == Labels{"fragment"});

  CHECK(in_glsl("layout(set = 0, std@", "").sorted() == Labels{"std140", "std430"});
  CHECK(in_glsl("layout(loc@", "", "a.comp").has("local_size_x"));
  CHECK(in_glsl("layout(loc@", "").labels == Labels{"location"});
}

TEST_CASE("completion offers the files that an include or an import can name") {
  const std::map<std::string, std::string> files{
      {"common.hlsli", ""}, {"notes.txt", ""},       {"lib/my-noise.slang", ""},
      {"lib/brdf.h", ""},   {"engine/3d.hlsli", ""}, {"shadelens.json", R"({"includePaths": ["engine"]})"}};
  CHECK(Offered{"a.hlsl", "#include \"@\nvoid main() {}", files}.sorted() ==
        Labels{"3d.hlsli", "common.hlsli", "engine/", "lib/"});
  const Offered in_folder{"a.hlsl", "#include \"lib/brdf.@\"\nvoid main() {}", files};
  CHECK(in_folder.labels == Labels{"brdf.h"});
  CHECK(in_folder.replaced == "brdf.");
  CHECK(Offered{"a.hlsl", "#include <3@\nvoid main() {}", files}.labels == Labels{"3d.hlsli"});
  CHECK(Offered{"a.slang", "import li@\nvoid f() {}", files}.labels == Labels{"lib"});
  CHECK(Offered{"a.slang", "import lib.@\nvoid f() {}", files}.labels == Labels{"my_noise"});
}

TEST_CASE("completion is silent in comments, strings and numbers, and where a name is being chosen") {
  for (const std::string_view code :
       {"// nor@", "/* nor@ */", "/* a\n nor@", "printf(\"nor@\");", "printf(\"nor@", "x = 1.@", "x = 1e@",
        "float3 nor@", "Texture2D<float> nor@", "struct Nor@", "\n#define nor@", "\n#error nor@"}) {
    CAPTURE(code);
    CHECK(in_hlsl("", code).labels.empty());
  }
  CHECK(in_hlsl("", "/* a */nor@").has("normalize"));
}

TEST_CASE("completion ranks by scope, expected type and nearness") {
  CHECK(in_hlsl("static float value_a;", "float value_b; val@").labels == Labels{"value_b", "value_a"});
  constexpr std::string_view values =
      "static float3 value_v;\nstatic int value_i;\nstatic bool value_b;\nvoid take(int i, float3 v);";
  CHECK(in_hlsl(values, "float3 a = val@").first() == "value_v");
  CHECK(in_hlsl(values, "int a = val@").first() == "value_i");
  CHECK(in_hlsl(values, "take(max(1, 2), val@").first() == "value_v");
  CHECK(Offered{"a.hlsl", fmt::format("{}\nint f() {{ return val@ }}", values)}.first() == "value_i");
  CHECK(in_hlsl("static int value_a, value_b;", "value_a = 1; val@").first() == "value_a");
  CHECK(in_hlsl("static int value_a, value_b;", "value_b = 1; val@").first() == "value_b");
  CHECK(in_hlsl("static int worldJaz, Jazz, jazzy;", "jaz@").labels == Labels{"jazzy", "Jazz", "worldJaz"});
}

TEST_CASE("completion gives a member's offset in each packing") {
  // By the rules of std140 and std430 in the OpenGL specification, 7.6.2.2.
  constexpr std::string_view buffers =
      "struct S { float first[2]; float last; };\nstruct Loose { float a; };\n"
      "layout(std140, binding = 0) uniform U { float a; vec3 b; S s; } u;\n";
  CHECK(in_glsl(buffers, "u.@")["b"].offset == "offset 16");
  CHECK(in_glsl(buffers, "u.s.@")["last"].offset == "offset 32");
  CHECK(in_glsl(fmt::format("{}layout(std430, binding = 1) buffer B {{ S t; }};", buffers), "t.@")["last"]
            .offset == "offset 32 in std140, 8 in std430");
  CHECK(in_glsl(buffers, "Loose l; l.@")["a"].offset.empty());
  CHECK(in_hlsl("cbuffer C { float2 a; float3 crossing; };", "cro@")["crossing"].offset == "offset 16");
  CHECK(in_hlsl("cbuffer C { Missing a; float3 unsure; };", "uns@")["unsure"].offset.empty());
}

TEST_CASE("completion offers the next free register") {
  const auto next = [](std::string_view above, std::string_view typed, std::string_view below = "") {
    return in_hlsl(fmt::format("{}\n{}\n{}", above, typed, below), "").first();
  };
  constexpr std::string_view two = "Texture2D a : register(t0);\nTexture2D b[3] : register(t1);";
  CHECK(next(two, "Texture2D c : register(@") == "t4");
  CHECK(next(two, "Texture2D c : reg@") == "register(t4)");
  CHECK(next(two, "Texture2D c : register(t@);", "Buffer d : register(t4);") == "t5");
  CHECK(next(two, "Texture2D c[2] : register(@);", "Buffer d : register(t5);") == "t6");
  CHECK(next(two, "Texture2D c : register(@, space1);") == "t0");
  CHECK(next(two, "RWTexture2D<float> c : register(@") == "u0");
  CHECK(next("cbuffer A : register(b0) { int a; };", "cbuffer B : register(@") == "b1");
  CHECK(next("#if 0\nTexture2D a : register(t0);\n#endif", "Texture2D c : register(@") == "t1");
  CHECK(next("Texture2D all[] : register(t0);", "Texture2D c : register(@").empty());
}

TEST_CASE("completion offers the next free binding") {
  const auto next = [](std::string_view typed) {
    return in_glsl(fmt::format("const int own_set = 1;\nlayout(binding = 0) uniform texture2D a[4];\n"
                               "layout(set = 1, binding = 4) uniform sampler b;\n{}",
                               typed),
                   "")
        .first();
  };
  CHECK(next("layout(binding = @") == "1");
  CHECK(next("layout(set = own_set, binding = @") == "5");
  CHECK(next("layout(binding = @, set = 1) uniform sampler c;") == "5");
  CHECK(next("layout(set = 2, bin@") == "binding = 0");
  CHECK(next("layout(set = UNKNOWN, binding = @").empty());
  CHECK(in_hlsl("[[vk::binding(0)]] Texture2D a;\nTexture2D b : register(t1);\n[[vk::binding(@", "").first() ==
        "2");
}

TEST_CASE("completion is the same in a file with a byte order mark, CRLF, tabs and accents") {
  const Offered offered{
      "a.hlsl", "\xEF\xBB\xBFstruct A { int b; }; // Größe\r\nvoid main() {\r\n\tA a; /* é */ a.@\r\n}\r\n"};
  CHECK(offered.labels == Labels{"b"});
}

TEST_CASE("completion replaces only what is before the cursor, at every place of every truncation") {
  const std::map<std::string, std::string> shaders{
      {"a.frag",
       "#version 450\n#define A(x) x\nlayout(set = 0, binding = 1) uniform U { vec3 a[2]; } u;\n"
       "#if 0\nu.a\n#endif\nvoid main() { vec2 b = A(u.a[0]).xy; }"},
      {"a.slang",
       "import a.b;\n#include <c/d>\n[[vk::binding(0, 1)]] Texture2D<float> t[2] : register(t0, space1);\n"
       "[shader(\"pixel\")] void f<T : I>(T a : S) { A::B c = t[0].Load<int>(0).x; }"}};
  for (const auto& [name, text] : shaders) {
    core::Workspace workspace;
    const core::Path path = core::Path::canonical("/project/" + name);
    for (core::SourceOffset cursor = 0; cursor <= text.size(); ++cursor) {
      for (const std::string& version : {text, text.substr(0, cursor)}) {
        workspace.edit(path, version);
        const core::Result<std::vector<core::Unit>> units = workspace.read(path, {});
        if (!units) continue;
        const core::Completions found = completions_at(units->front(), {}, cursor);
        CAPTURE(version, cursor);
        CHECK((found.items.empty() || (found.typed.begin <= cursor && found.typed.end == cursor)));
      }
    }
  }
}

}  // namespace
}  // namespace tests
