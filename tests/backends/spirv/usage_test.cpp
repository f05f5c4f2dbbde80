#include "core/backends/spirv/usage.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <spirv-tools/optimizer.hpp>

#include "tests/support/spirv_with_lines.hpp"

namespace tests {
namespace {

using Lines = std::vector<std::string>;

/// "3 read maps[2][?] marked first varies:uv", with lines and traits only where there are some.
std::string text_of(const core::Access& access) {
  std::string text = fmt::format("{} {} {}", access.line, name_of(access.mode),
                                 access.resource.empty() ? "?" : access.resource);
  for (const auto& index : access.indices) text += index ? fmt::format("[{}]", *index) : "[?]";
  if (access.nonuniform) text += " marked";
  if (access.first_invocation) text += " first";
  if (access.index_varies) text += " varies:" + access.varies_with;
  if (access.is_array_length) text += " length";
  if (access.is_whole_array) text += " whole";
  return text;
}

std::vector<core::Access> accesses_in(const Words& module) {
  return core::spirv::usage_of(module).value().at(0).accesses;
}

Lines traced(const Words& module) {
  Lines lines;
  for (const core::Access& access : accesses_in(module)) lines.push_back(text_of(access));
  return lines;
}

bool lacks_mark(const Words& module) {
  return std::ranges::any_of(accesses_in(module),
                             [](const auto& access) { return access.index_varies && !access.nonuniform; });
}

Words optimized(const Words& module) {
  spvtools::Optimizer optimizer{SPV_ENV_VULKAN_1_3};
  Words result;
  REQUIRE(optimizer.RegisterPerformancePasses().Run(module.data(), module.size(), &result));
  return result;
}

TEST_CASE("each kind of access is traced to its resource and line", "[usage]") {
  const Words module = glsl_with_lines(EShLangCompute, R"(layout(local_size_x = 32) in;
    layout(binding = 0) uniform texture2D map; layout(binding = 1) uniform sampler linear;
    layout(binding = 2, r32ui) uniform uimage2D marks; layout(binding = 3) buffer Ages { uint sum; float years[]; };
    layout(binding = 4) uniform accelerationStructureEXT scene; layout(buffer_reference) buffer Far { float x; };
    layout(push_constant) uniform Push { Far far; } push; void main() {
      vec4 v = textureLod(sampler2D(map, linear), vec2(0), 0);
      ivec2 size = textureSize(sampler2D(map, linear), 0);
      imageStore(marks, size, imageLoad(marks, size));
      imageAtomicAdd(marks, size, 1u);
      atomicAdd(sum, years.length());
      years[0] = years[1] + years[2];
      push.far.x = 1;
      rayQueryEXT query; rayQueryInitializeEXT(query, scene, 0, 255, v.xyz, 0, v.xyz, 1);
      coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> m; coopMatLoad(m, years, 0, 8, 0);
      coopMatStore(m, years, 0, 8, 0);
    })",
                                       GENERATE(LineStyle::op_line, LineStyle::debug_line));
  CHECK(traced(module) == Lines{"6 read map", "6 read linear", "7 query map", "8 read marks", "8 write marks",
                                "9 read-write marks", "10 query Ages length", "10 read-write Ages",
                                "11 read Ages", "11 write Ages", "12 read push", "13 read scene",
                                "14 read Ages", "15 write Ages"});
  CHECK(accesses_in(module).at(0).path.text() == "a.glsl");
}

TEST_CASE("an access in a helper reaches what each of its callers passes", "[usage]") {
  const Words module =
      glsl_with_lines(EShLangFragment, R"(layout(binding = 0) uniform sampler2D maps[2][3][4][5];
    layout(binding = 1) uniform sampler2D grain; layout(binding = 2) uniform sampler2D spare;
    layout(location = 0) flat in uint tile; layout(location = 0) out vec4 shade;
    vec4 centre(sampler2D source) { return texture(source, vec2(0.5)); }
    vec4 never() { return centre(spare); }
    void main() {
      shade = centre(maps[1][2][tile][4]);
      shade += centre(grain);
      shade += texture(maps[0][0][0][nonuniformEXT(tile)], vec2(0));
      shade += texture(maps[0][0][0][subgroupBroadcastFirst(tile)], vec2(0));
      for (int i = 0; i < 5; ++i) shade += texture(maps[0][0][0][i], vec2(0));
    })");
  CHECK(traced(module) == Lines{"9 read maps[0][0][0][?] marked varies:tile", "10 read maps[0][0][0][?] first",
                                "11 read maps[0][0][0][?]", "4 read maps[1][2][?][4] varies:tile",
                                "4 read grain"});
  const core::EntryUsage usage = core::spirv::usage_of(module).value().at(0);
  CHECK(usage.stage == core::Stage::fragment);
  CHECK(usage.resources == Lines{"maps", "grain"});
  CHECK(usage.accesses.at(3).function == "centre");
  CHECK(usage.accesses.at(3).index_line == 7);
  CHECK(usage.accesses.at(3).may_be_uniform);
}

TEST_CASE("Slang's handles are traced through locals, structs and calls, for each entry point", "[usage]") {
  const Words module =
      slang_with_lines(R"(RWTexture2D<float4> layers[4]; Texture2D maps[]; RWStructuredBuffer<float4> sums;
    void paint(RWTexture2D<float4> layer, uint2 at) { layer[at] = float4(1); }
    struct Material { Texture2D map; float scale; }
    [shader("compute")] [numthreads(8, 8, 1)] void first(uint2 at : SV_DispatchThreadID) {
      paint(layers[at.x], at);
      Material m = {maps[NonUniformResourceIndex(at.y)], 1};
      float4 v = at.x > 1 ? m.map.Load(int3(0)) : maps[WaveReadLaneFirst(at.x)].Load(int3(0));
      layers[3][at] = v;
    }
    [shader("compute")] [numthreads(1, 1, 1)] void second() { sums[0] = 1; })");
  Lines lines = traced(module);
  std::ranges::sort(lines);
  CHECK(lines == Lines{"2 write layers[?] varies:GlobalInvocationId", "7 read maps[?] first",
                       "7 read maps[?] marked varies:GlobalInvocationId", "8 write layers[3]"});
  const std::vector<core::Access> accesses = accesses_in(module);
  CHECK(std::ranges::find(accesses, 2U, &core::Access::line)->index_line == 5);
  CHECK(core::spirv::usage_of(module).value().at(1).resources == Lines{"sums"});
}

TEST_CASE("pointers are traced through selects, phis, private variables and returns", "[usage]") {
  const Words module = assembled(R"(
    OpCapability Shader
    OpCapability VariablePointers
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %a "a"  OpName %b "b"  OpName %c "c"
    OpDecorate %Data Block  OpMemberDecorate %Data 0 Offset 0  OpDecorate %list ArrayStride 4
    OpDecorate %set DescriptorSet 0  %set = OpDecorationGroup  OpGroupDecorate %set %a %b %c
    OpDecorate %a Binding 0  OpDecorate %b Binding 1  OpDecorate %c Binding 2
    %void = OpTypeVoid  %bool = OpTypeBool  %uint = OpTypeInt 32 0  %list = OpTypeRuntimeArray %uint
    %Data = OpTypeStruct %list  %to_data = OpTypePointer StorageBuffer %Data
    %to_list = OpTypePointer StorageBuffer %list  %to_uint = OpTypePointer StorageBuffer %uint
    %to_pointer = OpTypePointer Private %to_uint  %Main = OpTypeFunction %void  %Head = OpTypeFunction %to_uint %to_list
    %zero = OpConstant %uint 0  %flag = OpSpecConstantTrue %bool  %held = OpVariable %to_pointer Private
    %a = OpVariable %to_data StorageBuffer  %b = OpVariable %to_data StorageBuffer  %c = OpVariable %to_data StorageBuffer
    %head = OpFunction %to_uint None %Head  %whole = OpFunctionParameter %to_list  %body = OpLabel
    %element = OpAccessChain %to_uint %whole %zero  OpReturnValue %element  OpFunctionEnd
    %main = OpFunction %void None %Main  %start = OpLabel
    %in_a = OpAccessChain %to_uint %a %zero %zero  %in_b = OpAccessChain %to_uint %b %zero %zero
    %all_c = OpAccessChain %to_list %c %zero  %in_c = OpFunctionCall %to_uint %head %all_c
    %either = OpSelect %to_uint %flag %in_a %in_b  OpStore %held %either
    OpSelectionMerge %end None  OpBranchConditional %flag %side %end
    %side = OpLabel  %loaded = OpLoad %to_uint %held  OpBranch %end
    %end = OpLabel  %any = OpPhi %to_uint %in_c %start %loaded %side
    OpCopyMemory %any %in_a  OpReturn  OpFunctionEnd)");
  REQUIRE(validator_complaint(module).empty());
  CHECK(traced(module) == Lines{"0 query c whole", "0 read a", "0 write a", "0 write b", "0 write c"});
  CHECK(core::spirv::reflect(module).value().at(2).slot.space == 0U);
}

Words indexing(std::string_view body) {
  return glsl_with_lines(EShLangCompute, fmt::format(R"(layout(local_size_x = 64) in;
    layout(binding = 0) uniform texture2D maps[]; layout(binding = 1) buffer Table {{ uint next; vec4 sum; uint table[]; }};
    layout(push_constant) uniform Push {{ uint slot; }}; shared uint common_slot; uint kept;
    struct Pair {{ uint a; uint b; }};
    void use(uint i) {{ sum += texelFetch(maps[i], ivec2(0), 0); }}
    uint same(uint i) {{ return i; }}
    void set(out uint to, uint from) {{ to = from; }}
    void keep(uint i) {{ kept = i; }}
    void main() {{ uint id = gl_GlobalInvocationID.x; {} }})",
                                                     body));
}

// Vulkan, "Invocation Group": in a compute shader it is the workgroup.
TEST_CASE("an index that differs within the workgroup varies", "[usage][nonuniform]") {
  const std::string body =
      GENERATE("use(id);", "use(table[id] + 1);", "use(atomicAdd(next, 1));", "use(same(id));", "use(id / 2);",
               "uint i; set(i, id); use(i);", "keep(id); use(kept);", "use(Pair(slot, id).b);",
               "use(id > 3 ? 1 : 2);", "uint i = 0; for (uint n = 0; n < slot; ++n) { use(i); i = id; }",
               "uint i = 0; if (slot > 0) i = id; use(i);", "use(uint(texelFetch(maps[0], ivec2(id), 0).x));",
               "if (id == 0) sum.x = 1; use(id);", "const uint order[2] = {3, 1}; use(order[id & 1]);",
               "use(nonuniformEXT(id)); use(id);");
  CAPTURE(body);
  CHECK(lacks_mark(indexing(body)));
}

TEST_CASE("an index that is uniform, marked or in doubt needs no mark", "[usage][nonuniform]") {
  const std::string body =
      GENERATE("use(slot);", "use(table[slot]);", "use(gl_WorkGroupID.x + gl_NumWorkGroups.y);",
               "use(gl_GlobalInvocationID.z);", "use((gl_GlobalInvocationID + 1).y);", "use(id / 64);",
               "use(id - gl_LocalInvocationID.x);", "id = slot; use(id);", "sum.x = same(id); use(same(slot));",
               "set(id, slot); use(id);", "keep(id); keep(slot); use(kept);", "use(Pair(slot, id).a);",
               "uvec2 v = uvec2(id); v.y = slot; use(v.y);", "common_slot = id; barrier(); use(common_slot);",
               "use(table[subgroupBroadcastFirst(id)]);", "uint i = nonuniformEXT(id); use(i + 1);",
               "if (subgroupElect()) use(id);", "if (gl_LocalInvocationIndex == 0) use(atomicAdd(next, 1));",
               "for (;;) { uint first = subgroupBroadcastFirst(id); if (id == first) { use(first); break; } }",
               "for (;;) { if (id != subgroupBroadcastFirst(id)) continue; use(id); break; }");
  CAPTURE(body);
  const Words module = indexing(body);
  CHECK_FALSE(lacks_mark(module));
  CHECK_FALSE(lacks_mark(optimized(module)));
}

TEST_CASE("the draw's index is uniform, and the instance may be", "[usage][nonuniform]") {
  const std::vector<core::Access> accesses = accesses_in(glsl_with_lines(EShLangVertex, R"(
    layout(binding = 0) uniform Draw { vec4 at; } draws[]; void main() {
      gl_Position = draws[gl_DrawID + gl_BaseInstance].at;
      gl_Position += draws[gl_InstanceIndex].at;
      gl_Position += draws[gl_InstanceIndex + gl_VertexIndex].at;
    })"));
  CHECK_FALSE(accesses.at(0).index_varies);
  CHECK((accesses.at(1).varies_with == "gl_InstanceIndex" && accesses.at(1).may_be_uniform));
  CHECK((accesses.at(2).varies_with == "gl_VertexIndex" && !accesses.at(2).may_be_uniform));
}

TEST_CASE("a call tree with 2^40 paths is traced, and one too deep is unknown", "[usage]") {
  const auto chain = [](int depth) {
    std::string source =
        "layout(binding = 0) uniform sampler2D map; vec4 f0(sampler2D s) { return textureLod(s, vec2(0), 0); }";
    for (int level = 1; level <= depth; ++level)
      source += fmt::format("vec4 f{0}(sampler2D s) {{ return f{1}(s) + f{1}(s); }}", level, level - 1);
    return glsl_with_lines(EShLangCompute, source + fmt::format("void main() {{ f{}(map); }}", depth));
  };
  CHECK(traced(chain(40)) == Lines{"1 read map"});
  CHECK(traced(chain(200)) == Lines{"1 read ?"});
}

TEST_CASE("storage formats have their GLSL names", "[usage]") {
  using core::Scalar;
  const Words module = glsl_with_lines(EShLangCompute, R"(
    layout(binding = 0, r11f_g11f_b10f) uniform image2D glow[2]; layout(binding = 1, rgb10_a2ui) uniform uimageBuffer bits;
    layout(binding = 2) writeonly uniform iimage3D any_format; layout(binding = 3) uniform sampler2D map; void main() {})");
  CHECK(core::spirv::storage_image_formats(module) ==
        std::vector<core::ImageFormat>{{"glow", "r11f_g11f_b10f", Scalar::float32},
                                       {"bits", "rgb10_a2ui", Scalar::uint32},
                                       {"any_format", "", Scalar::int32}});
}

}  // namespace
}  // namespace tests
