// Offsets here follow from the rules of std140 and std430 in the OpenGL specification, 7.6.2.2.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/command.hpp"
#include "tests/support/executable.hpp"
#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Strings = std::vector<std::string>;

Json view(LspClient& client, const std::string& what, const std::string& name, Json params = Json::object()) {
  params["textDocument"] = {{"uri", client.uri(name)}};
  return client.request("shadelens/" + what, params).at("result");
}

Json at(int line, int character) { return {{"position", {{"line", line}, {"character", character}}}}; }

Strings cells_of(const Json& column) {
  Strings all;
  for (const Json& row : column["rows"]) {
    for (const Json& cell : row["cells"]) {
      all.push_back(
          fmt::format("{}+{} {}", cell["offset"].get<int>(), cell["size"].get<int>(),
                      cell[cell["label"].get<std::string>().empty() ? "kind" : "label"].get<std::string>()));
    }
  }
  return all;
}

Json first_column(const std::string& members) {
  LspClient client;
  client.initialize();
  client.open(
      "a.comp",
      fmt::format("#version 450\nlayout(std140, binding = 0) buffer B {{ {} }};\nvoid main() {{}}", members));
  return view(client, "layout", "a.comp")["layout"]["columns"][0];
}

Strings slots_of(const Json& entry) {
  Strings all;
  for (const Json& group : entry["groups"]) {
    for (const Json& slot : group["slots"]) {
      all.push_back(fmt::format("{}: {} {} {}", group["title"].get<std::string>(),
                                slot["slot"].get<std::string>(), slot["name"].get<std::string>(),
                                slot["state"].get<std::string>()));
    }
  }
  return all;
}

}  // namespace

TEST_CASE("inspect --diagram draws members, padding and an unsized array, under any rule") {
  const ScratchFolder folder;
  folder.write("a.comp", R"(#version 450
    layout(std430, binding = 0) buffer Pool { float a_name_that_is_too_long; vec3 gravity; vec2 tail[]; } pool;
    void main() { pool.gravity.x = 1; })");
  CHECK(shadelens(folder, {"inspect", "--diagram", "a.comp"}).out == R"(a.comp on vulkan

  pool: Pool, size 32 + 8 per element, std430
       0               4               8               12
     0 │…at_is_too_long│░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░│
    16 │gravity                                        │░░░░░░░░░░░░░░░│
    32 │tail[0]                        │
    tail repeats every 8 bytes
)");
  const std::string packed = " 0 │…at_is_too_long│gravity  ";
  CHECK_THAT(shadelens(folder, {"inspect", "--diagram", "--rule", "scalar", "a.comp"}).out,
             ContainsSubstring(packed));
  CHECK_THAT(shadelens(folder, {"inspect", "--diagram", "--compare", "a.comp"}).out,
             ContainsSubstring(packed) && ContainsSubstring("tail repeats every 16 bytes"));
  const Outcome refused = shadelens(folder, {"inspect", "--diagram", "--format", "json", "a.comp"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.error, ContainsSubstring("--diagram draws text"));
}

TEST_CASE("a diagram shows the padding inside matrices and arrays, and shortens long arrays") {
  CHECK(cells_of(first_column("mat2 m; dvec3 d;")) ==
        Strings{"0+8 m col 0", "8+8 padding", "16+8 m col 1", "24+8 padding", "32+16 d", "48+8 d"});
  CHECK(cells_of(first_column("layout(row_major) mat3x2 m;")) ==
        Strings{"0+12 m row 0", "12+4 padding", "16+12 m row 1", "28+4 padding"});
  CHECK(cells_of(first_column("vec4 a[1000]; layout(offset = 32000) float z;")) ==
        Strings{"0+16 a[0]", "16+16 a[1]", "32+15952 a[2..998]", "15984+16 a[999]", "16000+16000 padding",
                "32000+4 z"});
}

TEST_CASE("a diagram stops, with the reason, where offsets are unknown or members too many") {
  const Json unknown = first_column("float a; Mystery b; float c;");
  CHECK(cells_of(unknown) == Strings{"0+4 a"});
  CHECK_THAT(unknown["notes"].at(0), ContainsSubstring("Mystery"));
  const Json huge = first_column("vec4 a[4][4][4][4][4][4][4];");
  CHECK(huge["rows"].size() == 1024);
  CHECK_THAT(huge["notes"].at(0), ContainsSubstring("too many"));
}

TEST_CASE("the layout view follows the cursor, and puts the rule in use first") {
  LspClient client;
  client.initialize();
  client.open("a.comp", R"(#version 450
struct Spare { float x; };
layout(std430, binding = 0) buffer B {
  float first[2];
  float second;
} b;
void main() { b.second = 1; })");
  for (const Json& place : {at(4, 0), at(6, 17)}) {
    const Json layout = view(client, "layout", "a.comp", place)["layout"];
    CHECK(layout["name"] == "B");
    CHECK(layout["members"][1]["atCursor"] == true);
    CHECK(layout["members"][1]["location"]["range"]["start"] == Json{{"line", 4}, {"character", 8}});
    CHECK(layout["columns"][0]["rules"][0] == "std430");
    CHECK(layout["columns"][0]["users"] == Json{"b on vulkan"});
    CHECK(layout["columns"][0]["members"][1]["offset"] == 8);
    CHECK(layout["columns"][1]["rules"][0] == "std140");
    CHECK(layout["columns"][1]["members"][1]["offset"] == 32);
  }
  CHECK(view(client, "layout", "a.comp", at(1, 0))["layout"]["name"] == "Spare");
  Json elsewhere = at(0, 0);
  elsewhere["name"] = "Spare";
  CHECK(view(client, "layout", "a.comp", elsewhere)["layout"]["name"] == "Spare");
}

TEST_CASE("the layout view gives namesakes names of their own") {
  const std::string text =
      R"(namespace A { struct Data { float a; }; } namespace B { struct Data { float2 b; }; }
struct Data { float3 own; };
StructuredBuffer<A::Data> first; StructuredBuffer<B::Data> second;
[numthreads(1, 1, 1)] void main() {})";
  for (const std::string file : {"a.hlsl", "a.slang"}) {
    LspClient client;
    client.initialize();
    client.open(file, text);
    CHECK(view(client, "layout", file)["names"] == Json{"A::Data", "B::Data", "Data"});
    for (const auto& [name, member] : {std::pair{"A::Data", "a"}, {"B::Data", "b"}, {"Data", "own"}})
      CHECK(view(client, "layout", file, {{"name", name}})["layout"]["members"][0]["path"] == member);
    // On the types of their members.
    CHECK(view(client, "layout", file, at(0, 30))["layout"]["name"] == "A::Data");
    CHECK(view(client, "layout", file, at(0, 72))["layout"]["name"] == "B::Data");
  }
}

TEST_CASE("the layout view numbers namesakes that no scope tells apart") {
  LspClient client;
  client.initialize();
  client.open("a.hlsl", "struct Data { float a; };\ncbuffer Data { float2 b; };");
  const Json names = view(client, "layout", "a.hlsl")["names"];
  REQUIRE(names == Json{"Data", "Data (2)"});
  CHECK(view(client, "layout", "a.hlsl", {{"name", names[0]}})["layout"]["members"] !=
        view(client, "layout", "a.hlsl", {{"name", names[1]}})["layout"]["members"]);
}

TEST_CASE("the layout view takes a caret at the end of a name for one on it") {
  LspClient client;
  client.initialize();
  client.open("a.hlsl", R"(struct Light { float power; };
struct Scene {
  Light sun;
};
struct Spare { float x; };
ConstantBuffer<Scene> scene;
StructuredBuffer<Spare> spare;)");
  for (const int column : {2, 7})
    CHECK(view(client, "layout", "a.hlsl", at(2, column))["layout"]["name"] == "Light");
  CHECK(view(client, "layout", "a.hlsl", at(2, 8))["layout"]["name"] == "Scene");
  CHECK(view(client, "layout", "a.hlsl", at(6, 22))["layout"]["name"] == "Spare");
}

TEST_CASE("the bindings view marks a register that one entry point's root signature does not cover") {
  LspClient client;
  client.initialize();
  client.open("a.hlsl", R"hlsl(RWStructuredBuffer<float> result : register(u0);
StructuredBuffer<float> source : register(t5);
[RootSignature("UAV(u0)")] [numthreads(1, 1, 1)] void lacking() { result[0] = source[0]; }
[RootSignature("UAV(u0), SRV(t5)")] [numthreads(1, 1, 1)] void whole() { result[0] = source[0]; }
[RootSignature("UAV(u0)")] [numthreads(1, 1, 1)] void modest() { result[0] = 1; })hlsl");
  const Json entries = view(client, "bindings", "a.hlsl");
  REQUIRE(entries.size() == 3);
  CHECK(slots_of(entries[0]) == Strings{"space 0: t5 source uncovered", "space 0: u0 result used"});
  CHECK(entries[0]["groups"][0]["slots"][0]["note"] ==
        "lacking uses it at t5, which its root signature does not cover");
  CHECK(slots_of(entries[1]) == Strings{"space 0: t5 source used", "space 0: u0 result used"});
  CHECK(slots_of(entries[2]) == Strings{"space 0: t5 source unused", "space 0: u0 result used"});
}

TEST_CASE("generated code is refused with the syntax error in the settings, in the editor and the command") {
  const std::string text = "#version 450\nvoid main() {}";
  LspClient client;
  client.folder().write("shadelens.json", "{\n  \"targets\" [\"vulkan\"]\n}");
  client.folder().write("a.comp", text);
  client.initialize();
  client.open("a.comp", text);
  const auto names_the_place = ContainsSubstring("until the settings are corrected: shadelens.json:2: ");
  const Json refusal = client.request("shadelens/ir", {{"textDocument", {{"uri", client.uri("a.comp")}}}});
  CHECK_THAT(refusal.at("error").at("message"), names_the_place);
  const Outcome command = shadelens(client.folder(), {"ir", "a.comp"});
  CHECK(command.status == 2);
  CHECK_THAT(command.error, names_the_place);
}

TEST_CASE("the bindings view tells used, unused and overlapping slots apart for each entry point") {
  LspClient client;
  client.initialize();
  client.open("a.hlsl", R"(Texture2D<float4> many[4] : register(t0, space1);
Texture2D<float4> inside : register(t2, space1);
RWTexture2D<float4> result : register(u0);
[numthreads(1, 1, 1)] void both() { result[int2(0, 0)] = many[1][int2(0, 0)] + inside[int2(0, 0)]; }
[numthreads(1, 1, 1)] void one() { result[int2(0, 0)] = inside[int2(0, 0)]; })");
  const Json entries = view(client, "bindings", "a.hlsl");
  REQUIRE(entries.size() == 2);
  CHECK(slots_of(entries[0]) == Strings{"space 0: u0 result used", "space 1: t0..t3 many overlapping",
                                        "space 1: t2 inside overlapping"});
  CHECK(slots_of(entries[1]) ==
        Strings{"space 0: u0 result used", "space 1: t0..t3 many unused", "space 1: t2 inside used"});
}

TEST_CASE("the bindings view has the root signature, and a heap's resource has no slot") {
  const WithoutDxc without_dxc;
  LspClient client;
  client.initialize();
  client.open("a.hlsl", read_file(SHADELENS_ROOT "/tests/editors/project/root.hlsl"));
  const Json entry = view(client, "bindings", "a.hlsl").at(0);
  // Slang cannot compile a heap, so no use is proven.
  CHECK(slots_of(entry) == Strings{"space 0: b0 Draw unknown", "space 0: u0 result used",
                                   "space 0: s0 nearest unknown", "descriptor heap: heap image unknown"});
  const Json& signature = entry["rootSignature"];
  CHECK(signature.at("cost") == 5);
  CHECK(signature.at("limit") == 64);
  Strings parameters;
  for (const Json& each : signature.at("parameters"))
    parameters.push_back(fmt::format("{} costs {}", each["index"].dump(), each["cost"].dump()));
  CHECK(parameters == Strings{"0 costs 3", "1 costs 2", "null costs 0"});
  CHECK(signature["parameters"].at(1)["location"]["range"]["start"] == Json{{"line", 2}, {"character", 14}});
}

TEST_CASE("the bindings view lists a raw buffer once, whatever is loaded from it") {
  LspClient client;
  client.initialize();
  client.open("a.hlsl", R"(struct A { float a; }; struct B { float2 b; };
RWByteAddressBuffer raw : register(u0);
[numthreads(1, 1, 1)] void main() { raw.Store(0, asuint(raw.Load<A>(0).a + raw.Load<B>(8).b.x)); })");
  CHECK(slots_of(view(client, "bindings", "a.hlsl").at(0)) == Strings{"space 0: u0 raw used"});
}

TEST_CASE("the export request gives what the command does, for the unsaved text") {
  const std::string text =
      "#version 450\nlayout(std140, binding = 0) uniform Scene { float a; vec3 b; };\nvoid main() {}";
  const ScratchFolder saved;
  saved.write("a.comp", text);
  LspClient client;
  client.initialize();
  client.open("a.comp", text);
  for (const std::string lang : {"cpp", "rust"}) {
    const std::string exported = view(client, "export", "a.comp", {{"lang", lang}})["text"];
    CHECK_THAT(exported, ContainsSubstring("struct Scene") && ContainsSubstring("== 16"));
    CHECK(exported == shadelens(saved, {"export", "a.comp", "--lang", lang}).out);
  }
  const auto refusal = [&client](const std::string& lang) -> std::string {
    return client
        .request("shadelens/export", {{"textDocument", {{"uri", client.uri("a.comp")}}}, {"lang", lang}})
        .at("error")
        .at("message");
  };
  CHECK_THAT(refusal("zig"), ContainsSubstring("'zig' is not a host language"));
  client.edit("a.comp", 2, 13, 0, "typo;");
  CHECK_THAT(refusal("cpp"), ContainsSubstring("typo"));
}

TEST_CASE("a view's locations count UTF-16 units, whatever ends the lines") {
  for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
    LspClient client;
    client.initialize();
    client.open("a.hlsl", fmt::format("// é{0}{0}/* é😀 */ Texture2D image;{0}", ending));
    CHECK(view(client, "bindings", "a.hlsl").at(0)["groups"].at(0)["slots"].at(0)["location"]["range"] ==
          Json::parse(R"({"start": {"line": 2, "character": 20}, "end": {"line": 2, "character": 25}})"));
  }
}

}  // namespace tests
