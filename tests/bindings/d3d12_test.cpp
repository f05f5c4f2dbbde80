// Offsets and verdicts are those of DXC 1.9, and costs and limits those of the D3D12 and Vulkan specifications.
#include <fmt/format.h>
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/workspace/workspace.hpp"
#include "server/render/entry_text.hpp"
#include "server/render/hover.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using core::Target;

Options with_settings(const std::string& json) { return {.files = {{"shadelens.json", json}}}; }

std::string pixel_shader(std::string_view signature, std::string_view declarations, std::string_view value) {
  return fmt::format("{}\n[RootSignature(\"{}\")]\nfloat4 main() : SV_Target {{ return {}; }}", declarations,
                     signature, value);
}

Strings sizes_of(const Fixture& shader, std::size_t entry = 0) {
  return server::size_lines(shader.facts().uses.at(entry));
}

constexpr std::string_view grain = "struct Grain { float age; float3 drift; float2 spin; };\n";
constexpr std::string_view tight_grain = "age 0, drift 4, spin 16";

}  // namespace

TEST_CASE("a root signature's parameters, their cost and what they bind", "[d3d12]") {
  const Fixture shader{"a.hlsl", R"hlsl(
#define COUNT(n) #n
#define LAYOUT "rootflags(0), RootConstants(b1, num32BitConstants=3), SRV(t8, space=2)," \
               "StaticSampler(s0, filter=FILTER_MIN_MAG_MIP_POINT, maxLOD=3.4e+38f, mipLODBias=-1)," \
               "DescriptorTable(SRV(t0, numDescriptors=" COUNT(4) "), UAV(u1, numDescriptors=unbounded)," \
               "                visibility=SHADER_VISIBILITY_PIXEL),"
cbuffer @|Fade : register(b1) { float2 centre; float amount; };
Texture2D @|layers[3] : register(t1);
SamplerState @|nearest : register(s0); ByteAddressBuffer @|later : register(t8, space2);
[RootSignature(LAYOUT)]
float4 main() : SV_Target { return layers[1].Sample(nearest, centre) * amount; })hlsl"};

  CHECK(shader.findings().empty());
  CHECK(server::parameter_lines(*shader.facts().uses.front().root_signature) ==
        Strings{"0: RootConstants(b1), visible to all stages, 3 DWORDs",
                "1: SRV(t8, space2), visible to all stages, 2 DWORDs",
                "StaticSampler(s0), visible to all stages",
                "2: DescriptorTable(SRV(t0..t3), UAV(u1..)), visible to the pixel stage, 1 DWORD"});
  CHECK_THAT(server::assumptions_text(shader.on_each_target(), server::Markup::plain),
             ContainsSubstring("root signature: 6 of 64 DWORDs"));
  CHECK_THAT(shader.hover(0),
             ContainsSubstring("root parameter 0, RootConstants(b1), visible to all stages: 12 of 12 bytes"));
  CHECK_THAT(shader.hover(1),
             ContainsSubstring(
                 "root parameter 2, DescriptorTable(SRV(t0..t3), UAV(u1..)), visible to the pixel stage"));
  CHECK_THAT(shader.hover(2), ContainsSubstring("StaticSampler(s0)"));
  CHECK_THAT(shader.hover(3), ContainsSubstring("root parameter 1, SRV(t8, space2)"));
  CHECK(std::ranges::contains(shader.hints(), "7: b1, 12 of 12 bytes"));
}

TEST_CASE("an error in a root signature is at its word, inside the macro", "[d3d12]") {
  const auto [signature, message] = GENERATE(table<std::string, std::string>({
      {"CBV(b0), @[DescriptorTabel@](SRV(t0))", "did you mean 'DescriptorTable'?"},
      {"CBV(@[t0@])", "expected a b register"},
      {"CBV(b0) @[SRV@](t0)", "expected ','"},
      {"CBV(b0, space = 1, @[space@] = 2)", "space is given twice"},
      {"CBV(b0, visibility = @[SHADER_VISIBILITY_PIXL@])", "did you mean 'SHADER_VISIBILITY_PIXEL'?"},
      {"@[RootConstants@](b0)", "needs num32BitConstants"},
      {"@[SRV@](space = 1)", "needs a register"},
      {"CBV(b0, space = @[0x10@])", "a decimal number"},
      {"CBV(@[b0@]", "it ends where ')' should follow"},
      {"UAV(u0, flags = @[DATA_STATIC@] | DATA_VOLATILE)", "only one DATA_ flag"},
      {"DescriptorTable(SRV(t0, numDescriptors = @[0@]))", "at least one descriptor"},
      {"DescriptorTable(SRV(t0), @[Sampler@](s0))", "a descriptor table of their own"},
      {"DescriptorTable(SRV(t0, numDescriptors = unbounded), @[UAV@](u0))", "needs an offset"},
      {"DescriptorTable(SRV(t0, numDescriptors = 4)), SRV(@[t3@], visibility = SHADER_VISIBILITY_HULL)",
       "t3 overlaps the earlier t0..t3"},
      {"StaticSampler(s0, mipLODBias = @[-16.5f@])", "from -16 to 15.99"},
      {"CBV(b0), @[RootConstants@](num32BitConstants = 63, b1)", "costs 65 DWORDs"},
  }));
  const std::string start = GENERATE("", "\xEF\xBB\xBF// caf\xC3\xA9\r\n");
  const Fixture shader{"a.hlsl",
                       fmt::format("{}#define LAYOUT \"RootFlags(0), \" \\\r\n\t\"{}\"\r\n"
                                   "[RootSignature(LAYOUT)] float4 main() : SV_Target {{ return 0; }}",
                                   start, signature),
                       {.broken = true}};
  REQUIRE(shader.findings_are_at_marks());
  CHECK_THAT(shader.all_findings().front().message, ContainsSubstring(message));
}

TEST_CASE("a used register must be in one range that its stage sees", "[d3d12]") {
  const auto [signature, message] = GENERATE(table<std::string, std::string>({
      {"DescriptorTable(SRV(t2, numDescriptors = 2))", ""},
      {"DescriptorTable(SRV(t0, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_PIXEL)", ""},
      {"DescriptorTable(SRV(t2, numDescriptors = 2, space = 1))", "which its root signature does not cover"},
      {"DescriptorTable(SRV(t2), SRV(t3))", "but no one range of its root signature has all of them"},
      {"DescriptorTable(SRV(t2, numDescriptors = 2), visibility = SHADER_VISIBILITY_VERTEX)",
       "which its root signature gives only to the vertex stage"},
      {"RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), DescriptorTable(SRV(t2, numDescriptors = 2))",
       "but its root signature denies the pixel stage access"},
  }));
  const Fixture shader{
      "a.hlsl",
      pixel_shader(signature, "Texture2D pair[2] : register(t2); Texture2D spare : register(t40, space7);",
                   "pair[1].Load(0)")};
  CHECK(shader.reported("root-signature-mismatch") ==
        (message.empty() ? Strings{}
                         : Strings{"error 1: main uses 'pair' at t2..t3, " + message +
                                   ". Extend the root signature, or move it to a covered register"}));
}

TEST_CASE("a root descriptor takes a structured buffer, but no texture", "[d3d12]") {
  const Fixture shader{
      "a.hlsl", pixel_shader("SRV(t0), SRV(t1)",
                             "StructuredBuffer<float4> list : register(t0);\nTexture2D @[map@] : register(t1);",
                             "list[0] + map.Load(0)")};
  CHECK(shader.findings_are_at_marks());
}

TEST_CASE("the free slot that is offered is one that the root signature covers", "[d3d12]") {
  const auto [rule, written, moved] = GENERATE(table<std::string, std::string, std::string>({
      {"binding-overlap", "t1", "t6"},
      {"root-signature-mismatch", "t30", "t0"},
  }));
  const auto text = [](const std::string& slot) {
    return pixel_shader(
        "DescriptorTable(SRV(t0, numDescriptors = 2), SRV(t6)), SRV(t2),"
        "DescriptorTable(SRV(t3), visibility = SHADER_VISIBILITY_VERTEX)",
        fmt::format("Texture2D first : register(t1); Texture2D second : register({});", slot),
        "first.Load(0) + second.Load(0)");
  };
  const Fixture shader{"a.hlsl", text(written)};
  CHECK(shader.after(shader.quick_fix(rule)) == text(moved));
  CHECK(Fixture{"a.hlsl", text(moved)}.findings().empty());
}

TEST_CASE("one float more than the root constants hold", "[d3d12]") {
  const Fixture shader{
      "a.hlsl", pixel_shader("RootConstants(num32BitConstants = 4, b5)",
                             "struct Wave { float2 heading; float height; uint count; float @[phase@]; };\n"
                             "ConstantBuffer<Wave> wave : register(b5);",
                             "wave.height")};
  CHECK(shader.findings_are_at_marks());
  CHECK(shader.reported("push-constant-overflow") ==
        Strings{"error 1: 'phase' ends at byte 20 of the root constants, and the block needs 20; the root "
                "signature gives 16. Move some members into a buffer"});
}

TEST_CASE("the macro that the settings name wins over the attribute while it is defined", "[d3d12]") {
  Options options = with_settings(R"({"rootSignatureMacro": "ENGINE"})");
  options.files["engine.hlsli"] = "#define ENGINE \"CBV(b0), CBV(b1)\"";
  const std::string rest = pixel_shader("CBV(b0)", "cbuffer View : register(b1) { float4 eye; };", "eye");
  const Fixture defined{"a.hlsl", "#include \"engine.hlsli\"\n" + rest, options};
  CHECK(defined.findings().empty());
  CHECK(sizes_of(defined) == Strings{"root signature: 4 of 64 DWORDs"});
  CHECK(Fixture{"a.hlsl", "#include \"engine.hlsli\"\n#undef ENGINE\n" + rest, options}.findings() ==
        Strings{"root-signature-mismatch 3"});
}

TEST_CASE("a struct in a raw buffer is tight on both targets", "[d3d12]") {
  const std::string body =
      GENERATE("Grain g = pool.Load<Grain>(0);", "Grain g = (Grain)0; pool.Store<Grain>(0, g);",
               "Grain g = (Grain)0; pool.Store(0, g);",
               "RWByteAddressBuffer copy = pool; Grain g = copy.Load<Grain>(0);",
               "Grain g = fetch<Grain>(0, pool);", "Grain g = first(pool);");
  const Fixture shader{
      "a.hlsl",
      fmt::format(
          R"hlsl({}RWByteAddressBuffer pool : register(u3);
template <typename T> T fetch(uint at, RWByteAddressBuffer from) {{ return from.Load<T>(at); }}
{}
float4 main() : SV_Target {{ {} return g.@|drift.x; }})hlsl",
          grain,
          body.contains("first") ? "Grain first(RWByteAddressBuffer b) { return b.Load<Grain>(0); }" : "",
          body),
      on(GENERATE(Target::d3d12, Target::vulkan))};
  INFO(body);
  REQUIRE(shader.facts().resources.size() == 1);
  CHECK(shader.offsets("pool") == tight_grain);
  CHECK(shader.resource("pool").layout->size == 24);
  CHECK(std::ranges::contains(shader.hints(), "1: size 24, d3dStructured"));
  CHECK_THAT(shader.hover(),
             ContainsSubstring("offset 4, size 12") && ContainsSubstring("DXC's rule for raw loads"));
}

TEST_CASE("a raw buffer is listed for each of its structs, and bound once", "[d3d12]") {
  const Fixture shader{"a.hlsl", std::string{grain} + R"hlsl(struct Head { uint count; uint first; };
ByteAddressBuffer @|pool;
Texture2D map;
float4 main() : SV_Target { return pool.Load<Grain>(pool.Load<Head>(0).@|first).age + pool.Load<float>(0) + map.Load(0); })hlsl"};
  CHECK(shader.findings().empty());
  CHECK(shader.slots() == Strings{"pool: t0 (auto)", "map: t1 (auto)", "pool: t0 (auto)"});
  CHECK_THAT(shader.hover(0), ContainsSubstring("Grain: size 24") && ContainsSubstring("Head: size 8"));
  CHECK_THAT(shader.hover(1), ContainsSubstring("offset 4, size 4"));
}

TEST_CASE("a struct that a function defines for itself hides one of the same name", "[d3d12]") {
  const Fixture shader{"a.hlsl", R"hlsl(struct Mark { float4 other; };
RWByteAddressBuffer marks;
[numthreads(1, 1, 1)] void main() {
  struct Mark { uint id; float3 place; } mark;
  mark.id = 1;
  mark.place = 0;
  marks.Store<Mark>(0, mark);
})hlsl"};
  CHECK(shader.offsets("marks") == "id 0, place 4");
}

// The offsets are those in the HLSL and the SPIR-V that Slang emits.
TEST_CASE("Slang's raw loads reuse the padding at the end of a struct", "[d3d12]") {
  const Fixture shader{"a.slang", R"slang(struct Wide { double sum; float last; };
struct Row { float weight; float3 place; Wide wide; float after; };
ByteAddressBuffer rows;
T fetch<T>(ByteAddressBuffer from) { return from.Load<T>(0); }
[shader("fragment")] float4 main() : SV_Target { return fetch<Row>(rows).after; })slang",
                       on(GENERATE(Target::d3d12, Target::vulkan))};
  CHECK(shader.offsets("rows") == "weight 0, place 4, wide 16, wide.sum 16, wide.last 24, after 28");
}

TEST_CASE("what an address leads to is laid out as a structured buffer by DXC, and as scalars by Slang",
          "[d3d12]") {
  const std::string text =
      "struct Ray { float3 from; float3 to; };\nuint64_t address;\n"
      "float4 main() : SV_Target { return vk::RawBufferLoad<Ray>(address).to.x; }";
  CHECK(Fixture{"a.hlsl", text, on(Target::vulkan)}.offsets("Ray") == "from 0, to 16");
  CHECK(Fixture{"a.hlsl", text,
                with_settings(R"({"targets": "vulkan", "conventions": {"vulkanLayout": "scalar"}})")}
            .offsets("Ray") == "from 0, to 12");
  const Fixture slang{"a.slang",
                      "struct Ray { float3 from; float3 to; };\nuniform uint64_t address;\n"
                      "[shader(\"fragment\")] float4 main() : SV_Target { return ((Ray*)address).to.x; }"};
  CHECK(slang.offsets("Ray") == "from 0, to 12");
}

TEST_CASE("a resource from a heap has a layout and no slot", "[d3d12]") {
  const auto [declarations, body] = GENERATE(table<std::string, std::string>({
      {"", "StructuredBuffer<Grain> grains = ResourceDescriptorHeap[3];"},
      {"", "StructuredBuffer<Grain> grains; grains = ResourceDescriptorHeap[3];"},
      {"static StructuredBuffer<Grain> grains = ResourceDescriptorHeap[3];", ""},
      {"template <typename T> T view(uint at) { return ResourceDescriptorHeap[at]; }",
       "StructuredBuffer<Grain> grains = view<StructuredBuffer<Grain> >(3);"},
      {"template <typename T> struct Heap { T operator[](uint at) { return (T)ResourceDescriptorHeap[at]; } "
       "};\n"
       "template <> struct Heap<SamplerState> { SamplerState operator[](uint at) { return "
       "SamplerDescriptorHeap[at]; } };\n"
       "static const Heap<StructuredBuffer<Grain> > grains;",
       ""},
      {"template <typename T> struct List { StructuredBuffer<T> get() { return ResourceDescriptorHeap[0]; } "
       "};\n"
       "template <typename U> struct Outer { List<U> grains; };\nstatic Outer<Grain> outer;",
       ""},
  }));
  const Fixture shader{
      "a.hlsl", fmt::format("{}{}\nfloat4 main() : SV_Target {{ {} return 0; }}", grain, declarations, body)};
  INFO(declarations << body);
  CHECK(shader.slots() == Strings{"grains: heap"});
  CHECK(shader.offsets("grains") == tight_grain);
  CHECK(shader.facts().uses.front().ranges == std::vector<core::SlotRange>{});
}

TEST_CASE("a heap on one target is compared with an array of descriptors on the other", "[d3d12]") {
  const Fixture shader{"a.hlsl",
                       R"hlsl(struct Bone { float3 head; float3 tail; };
#ifdef __spirv__
StructuredBuffer<Bone> bones[];
ByteAddressBuffer blobs[];
#else
template <class T> struct Heap { T operator[](uint at) { return (T)ResourceDescriptorHeap[at]; } };
static Heap<StructuredBuffer<Bone> > bones;
static Heap<ByteAddressBuffer> blobs;
#endif
[RootSignature("RootFlags(0)")]
float4 main() : SV_Target { return bones[0][1].@|tail.x + blobs[2].Load<Bone>(0).head.x; })hlsl",
                       {.targets = {Target::d3d12, Target::vulkan}}};
  CHECK(shader.offsets("blobs") == "head 0, tail 12");
  REQUIRE(shader.reported("layout-differs").size() == 1);
  CHECK_THAT(shader.hover(),
             ContainsSubstring("offset 36, size 12") && ContainsSubstring("offset 48, size 12"));
  CHECK_THAT(shader.reported("root-signature-mismatch").at(0),
             ContainsSubstring("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED"));
}

TEST_CASE("each entry point has the shared memory that it reaches", "[d3d12]") {
  const Fixture shader{"a.hlsl", R"hlsl(groupshared float3 rows[1024];
groupshared float4 @[tile@][48][48];
groupshared uint rest[5120];
[numthreads(1, 1, 1)] void fits() { rows[0] = rest[0]; }
[numthreads(1, 1, 1)] void spills() { tile[0][0] = 0; })hlsl"};
  CHECK(sizes_of(shader, 0) == Strings{"shared memory: 32768 bytes; D3D12 allows 32768"});
  CHECK(shader.findings_are_at_marks());
  CHECK(shader.reported("shared-memory-overflow") ==
        Strings{"error 2: with 'tile', spills needs 36864 bytes of shared memory; D3D12 allows 32768. Use "
                "shorter arrays or narrower types"});
}

TEST_CASE("shared memory that may be in dead code is no error", "[d3d12]") {
  const std::string code =
      GENERATE("static const bool wanted = false; void run() { if (wanted) big[0] = 1; }",
               "void pick(int at) { big[at] = 1; } void pick(float at) {} void run() { pick(missing); }");
  const Fixture shader{
      "a.hlsl",
      "groupshared float big[9000];\n" + code + "\n[numthreads(1, 1, 1)] void main() { run(); }",
      {.broken = code.contains("missing")}};
  CHECK(shader.reported("shared-memory-overflow").at(0).starts_with("info"));
}

TEST_CASE("shared memory counts only in the overload that is called", "[d3d12]") {
  const auto overflows = [](std::string_view call) {
    const Fixture shader{"a.hlsl", fmt::format(R"(groupshared float big[9000];
      void run(int at) {{ big[at] = 1; }}
      void run(float2 at) {{}}
      [numthreads(1, 1, 1)] void main(uint at : SV_GroupIndex) {{ {}; }})",
                                               call)};
    return shader.reported("shared-memory-overflow").size();
  };
  CHECK(overflows("run(int(at))") == 1);
  CHECK(overflows("run(float2(at, 1))") == 0);
}

TEST_CASE("each variable of one declaration can come from a heap", "[d3d12]") {
  const Fixture shader{
      "a.hlsl", "void main() { Texture2D a = ResourceDescriptorHeap[0], b = ResourceDescriptorHeap[1]; }"};
  CHECK(shader.slots() == Strings{"a: heap", "b: heap"});
}

TEST_CASE("shared memory follows the variant's specialization constants", "[d3d12]") {
  const auto [settings, size, finding] = GENERATE(table<std::string, int, std::string>({
      {"", 64 * 4 + 8 * 16, ""},
      {R"("specialization": {"ROWS": 1024, "7": 32})", 32 * 4 + 2048 * 16, "info"},
      {R"("variants": {"wide": {"specialization": {"0": 1024}}}, "limits": {"sharedMemoryBytes": 32768})",
       64 * 4 + 2048 * 16, "error"},
      {R"("specialization": {"ROWS": 1024}, "limits": {"sharedMemoryBytes": 49152})", 64 * 4 + 2048 * 16, ""},
  }));
  const Fixture shader{"a.comp", R"glsl(#version 460
layout(local_size_x = 64, local_size_x_id = 7) in;
layout(constant_id = 0) const uint ROWS = 4;
const uint CELLS = ROWS * 2;
shared float sums[gl_WorkGroupSize.x];
shared vec4 cells[CELLS];
void main() { cells[0].x = sums[0]; })glsl",
                       with_settings("{" + settings + "}")};
  CHECK(shader.facts().uses.front().memory.at(0).size == size);
  const Strings reported = shader.reported("shared-memory-overflow");
  CHECK((reported.empty() ? "" : reported.front().substr(0, reported.front().find(' '))) == finding);
}

TEST_CASE("shared memory of an unknown size is not guessed", "[d3d12]") {
  const Fixture shader{"a.hlsl",
                       "groupshared float known[4];\ngroupshared float rows[COUNT];\n"
                       "[numthreads(1, 1, 1)] void main() { rows[0] = known[0]; }",
                       {.broken = true}};
  CHECK_THAT(sizes_of(shader).at(0), ContainsSubstring("shared memory: unknown, because 'rows'"));
}

TEST_CASE("payloads of ray and mesh shaders", "[d3d12]") {
  const Fixture rays{"a.hlsl", R"hlsl(struct Hit { float3 colour; float depth; uint bounce; };
struct Patch { float4 a; float4 b; float c; };
RaytracingAccelerationStructure scene : register(t0);
void cast_one() { Hit hit = (Hit)0; TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)0, hit); }
[shader("raygeneration")] void start() { cast_one(); }
[shader("closesthit")] void flat(inout Hit hit, BuiltInTriangleIntersectionAttributes where) {}
[shader("anyhit")] void curved(inout Hit hit, Patch @[where@]) {})hlsl"};
  CHECK(sizes_of(rays, 0) == Strings{"ray payload: 20 bytes"});
  CHECK(sizes_of(rays, 1) == Strings{"ray payload: 20 bytes", "hit attributes: 8 bytes; D3D12 allows 32"});
  CHECK(rays.findings_are_at_marks());

  const Fixture task{"a.hlsl",
                     "struct Batch { uint ids[4097]; };\ngroupshared Batch batch;\n"
                     "[numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, batch); }"};
  CHECK(task.reported("shared-memory-overflow") ==
        Strings{"error 2: with 'Batch', main needs 16388 bytes of mesh payload; D3D12 allows 16384. Use "
                "shorter arrays or narrower types"});

  const Fixture glsl{"a.rmiss",
                     "#version 460\n#extension GL_EXT_ray_tracing : require\n"
                     "layout(location = 0) rayPayloadInEXT vec3 sky;\nvoid main() { sky = vec3(1); }"};
  CHECK(sizes_of(glsl) == Strings{"ray payload: 12 bytes"});
}

TEST_CASE("a shader that is cut off anywhere never gets a wrong offset for what it loads", "[d3d12]") {
  const core::Path name = core::Path::canonical(GENERATE("/project/a.hlsl", "/project/a.slang"));
  const std::string text =
      std::string{grain} + R"hlsl(template <class T> struct Heap { void again() { Heap<Heap<T> > self; }
  T operator[](uint at) { return (T)ResourceDescriptorHeap[at]; } };
static Heap<RWByteAddressBuffer> pools; groupshared Grain near[2];
T fetch<T>(RWByteAddressBuffer from) { return fetch<T>(from) + from.Load<T>(0); }
[RootSignature("DescriptorTable(UAV(u0, flags = 0))," "StaticSampler(s0, minLOD = 1)")] [numthreads(1, 1, 1)]
void main() { struct L { float age; } l; RWByteAddressBuffer p = pools[0]; p.Store<L>(0, l); p.Store(0, near[0]);
  DispatchMesh(1, 1, 1, fetch<Grain>(p)); *(Grain*)0; })hlsl";
  core::Workspace workspace;
  std::size_t layouts = 0;
  for (std::size_t size = grain.size(); size <= text.size(); ++size) {
    workspace.edit(name, text.substr(0, size));
    const core::ShaderFacts facts =
        analyze(workspace.read(name, {.settings = {.searches_project = false}}).value().front(), nullptr);
    for (const core::Resource& resource : facts.resources) {
      if (!resource.is_raw || resource.layout->name != "Grain") continue;
      ++layouts;
      CHECK(resource.layout->size == 24);
    }
  }
  CHECK(layouts > 0);
}

}  // namespace tests
