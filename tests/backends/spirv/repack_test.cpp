#include <bit>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/random_struct.hpp"
#include "tests/support/repacking.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

Words glsl(std::string_view declarations, std::string_view body = "",
           SpirvVersion version = SpirvVersion::v1_6) {
  return spirv_of_glsl(fmt::format("{}#extension GL_EXT_buffer_reference2 : require\n{}\nvoid main() {{ {} }}",
                                   glsl_preamble, declarations, body),
                       version);
}

Words block(std::string_view rule, std::string_view members, std::string_view structs = "") {
  return glsl(fmt::format("{} layout({}, binding = 0) uniform Data {{ {} }} data;", structs, rule, members));
}

std::string layout_after(const Words& module, std::string_view name, std::string_view rule) {
  return layout_text(repacked(module, name, rule).words, "data");
}

}  // namespace

TEST_CASE("the note names the device feature that the repacked block needs") {
  const Words module = block("std140", "float a; vec3 b; float c[2];");
  CHECK(repacked(module, "Data", "std140").note.empty());
  CHECK_THAT(repacked(module, "Data", "std430").note, ContainsSubstring("uniformBufferStandardLayout"));
  CHECK_THAT(repacked(module, "Data", "hlslCbuffer").note, ContainsSubstring("VK_KHR_relaxed_block_layout"));
  CHECK_THAT(repacked(block("std140", "vec2 a; vec3 b;"), "Data", "scalar").note,
             ContainsSubstring("scalarBlockLayout"));
}

TEST_CASE("workgroup memory has a feature of its own for the scalar layout") {
  const Words module =
      glsl("#extension GL_EXT_shared_memory_block : require\nshared Data { vec2 a; vec3 b; } data;",
           "data.a.x = 1;");
  CHECK_THAT(try_repack(module, "Data", "scalar").value().note,
             ContainsSubstring("workgroupMemoryExplicitLayoutScalarBlockLayout"));
}

TEST_CASE("a block that is not repacked has no say in the feature") {
  const Words module = glsl(R"(layout(scalar, binding = 1) buffer Other { vec2 a; vec3 b; } other;
                               layout(std140, binding = 0) buffer Data { float a[2]; } data;)");
  CHECK(repacked(module, "Data", "std430").note.empty());
}

// The offsets are those of DXC 1.9 for the same members in a cbuffer.
TEST_CASE("hlslCbuffer gives DXC's offsets") {
  CHECK(layout_after(
            block("std430", "uvec3 a[2][2]; float b[3]; float c[2][2]; ivec2 d[2]; Part e[1]; int f; float z;",
                  "struct Part { vec4 a; mat2x4 b[1]; vec3 c; };"),
            "Data", "hlslCbuffer") ==
        "a 0 /32 /16, b 64 /16, c 112 /32 /16, d 176 /16, e 208 /64 {a 0, b 16 /32 /16, c 48}, f 268, z 272");
  CHECK(layout_after(block("scalar", "layout(row_major) mat3x4 a[3]; Part b[2]; float z;",
                           "struct Part { vec3 a[2]; };"),
                     "Data", "hlslCbuffer") == "a 0 /64 /16, b 192 /32 {a 0 /16}, z 252");
}

TEST_CASE("D3D packing that no Vulkan layout allows is refused") {
  // DXC puts z at 56, in the last register of the matrix.
  CHECK_THAT(repack_error(block("std140", "bvec2 a; mat3x2 b; float z;"), "Data", "hlslCbuffer"),
             ContainsSubstring("breaks all of Vulkan's block layouts") &&
                 ContainsSubstring("'Data.z' at offset 56 overlaps"));
}

TEST_CASE("an offset-keeping rule moves only the members that it must, and only up") {
  const Words module = block("scalar", "float a; vec2 b; float c[2]; float d; layout(offset = 100) float e;");
  CHECK(layout_after(module, "Data", "std140EnhancedLayout") ==
        layout_text(block("std140", "float a; vec2 b; float c[2]; float d; layout(offset = 100) float e;"),
                    "data"));
  CHECK(layout_after(module, "Data", "scalar") == "a 0, b 4, c 12 /4, d 20, e 24");
  CHECK(layout_after(block("std140", "float a[2]; float b;"), "Data", "scalarEnhancedLayout") ==
        "a 0 /4, b 32");
  // D3D: nothing crosses a register.
  CHECK(layout_after(block("scalar", "layout(offset = 4) float a; vec3 b; layout(offset = 36) vec2 c;"), "Data",
                     "hlslCbufferPackOffset") == "a 4, b 16, c 36");
}

TEST_CASE("an offset-keeping rule keeps the order in memory") {
  const Words module = block("scalar", "layout(offset = 16) float a; layout(offset = 4) vec3 b;");
  CHECK(layout_after(module, "Data", "std430EnhancedLayout") == "a 28, b 16");
}

TEST_CASE("what holds a repacked struct makes room for it") {
  const auto holder = [](std::string_view rule) {
    return glsl(fmt::format(R"(struct Item {{ float a; vec3 b; }};
                               struct Pair {{ Item items[2]; float weight; }};
                               layout({}, binding = 0) buffer Data {{ float a; Pair b; vec2 c; Item d[]; }} data;)",
                            rule));
  };
  // b now ends at 84. c was at 40, and stays aligned to 8.
  const core::spirv::Repacked grown = repacked(holder("scalar"), "Item", "std430");
  CHECK(layout_text(grown.words, "data") ==
        "a 0, b 16 {items 0 /32 {a 0, b 16}, weight 64}, c 88, d 96 /32 {a 0, b 16}");
  CHECK_THAT(grown.note, ContainsSubstring("members of 'Pair', 'Data' moved up"));
  CHECK(layout_after(holder("std430"), "Item", "scalar") ==
        "a 0, b 16 {items 0 /16 {a 0, b 4}, weight 64}, c 96, d 112 /16 {a 0, b 4}");
}

TEST_CASE("whole structs are still loaded, stored and passed to functions") {
  const SpirvVersion version = GENERATE(SpirvVersion::v1_0, SpirvVersion::v1_6);
  const auto shader = [&](std::string_view rule) {
    return glsl(
        fmt::format(R"(struct Item {{ float a[2]; vec3 b; mat2 c; }};
                               layout({}, binding = 0) buffer Data {{ Item one; Item many[]; }} data;
                               layout(std140, binding = 1) buffer Other {{ Item one; Item many[]; }} other;
                               Item twice(Item item) {{ item.b *= 2; return item; }}
                               void clear(inout Item item) {{ item.a[1] = 0; }})",
                    rule),
        "data.many[data.many.length() - 1] = twice(other.one); clear(data.one); other.many[1] = data.one;",
        version);
  };
  const Words result = repacked(shader("std140"), "Data", "scalar").words;
  CHECK(layout_text(result, "data") == layout_text(shader("scalar"), "data"));
  CHECK(layout_text(result, "other") == layout_text(shader("std140"), "other"));
}

TEST_CASE("one array type can need a stride for each majorness") {
  constexpr std::string_view members = "layout(row_major) mat2x4 a[2]; layout(column_major) mat2x4 b[2];";
  CHECK(layout_after(block("scalar", members), "Data", "std140") ==
        layout_text(block("std140", members), "data"));
}

TEST_CASE("a specialization constant counts with its default value") {
  const Words module =
      block("std140", "float a[N]; float b[N * 2]; float z;", "layout(constant_id = 0) const int N = 3;");
  const core::spirv::Repacked result = repacked(module, "Data", "std430");
  CHECK(layout_text(result.words, "data") ==
        layout_text(block("std430", "float a[3]; float b[6]; float z;"), "data"));
  CHECK_THAT(result.note, ContainsSubstring("specialization constant"));
  CHECK_THAT(disassembled(result.words), ContainsSubstring("OpSpecConstantOp"));
}

TEST_CASE("an array of blocks and a push constant are repacked") {
  const Words module = glsl(R"(layout(std140, binding = 0) uniform Data { float a[2]; float b; } data[3];
                               layout(std140, push_constant) uniform Draw { float a[2]; } draw;)",
                            "float sum = data[1].a[1] + draw.a[1];");
  const core::spirv::Repacked blocks = repacked(module, "Data", "std430");
  CHECK(layout_text(blocks.words, "data") == "a 0 /4, b 8");
  CHECK_THAT(blocks.note, ContainsSubstring("uniformBufferStandardLayout"));
  const core::spirv::Repacked constants = repacked(module, "Draw", "std430");
  CHECK(layout_text(constants.words, "draw") == "a 0 /4");
  CHECK(constants.note.empty());
}

TEST_CASE("a buffer reference is repacked, and its accesses promise no more alignment than they have") {
  const Words module = glsl(R"(layout(buffer_reference) buffer Node;
                               layout(buffer_reference, std430) buffer Node { float a; vec4 b; Node next; };
                               layout(std140, binding = 0) uniform Data { float a[1]; Node head; } data;)",
                            "data.head.next.b = (data.head + 1).b;");
  const core::spirv::Repacked result = repacked(module, "Node", "scalar");
  CHECK(layout_text(result.words, "Node") == "a 0, b 4, next 24");
  CHECK_THAT(disassembled(module), ContainsSubstring("Aligned 16"));
  CHECK_THAT(disassembled(result.words), ContainsSubstring("Aligned 4") && !ContainsSubstring("Aligned 16"));
  CHECK_THAT(result.note, ContainsSubstring("casts addresses"));

  const Words holder = repacked(module, "Data", "scalar").words;
  CHECK(layout_text(holder, "data") == "a 0 /4, head 8");
  CHECK(layout_text(holder, "Node") == layout_text(module, "Node"));
}

TEST_CASE("Slang's structs are found by the names in the source") {
  const auto shader = [](std::string_view layout) {
    return spirv_of_slang(fmt::format(R"(struct Item {{ float a; float3 b; float2x3 c[2]; }};
                                         ConstantBuffer<Item, {0}> data;
                                         RWStructuredBuffer<Item, {0}> items;
                                         cbuffer Frame {{ float time; float3 eye; }};
                                         [shader("compute")] [numthreads(1, 1, 1)]
                                         void main() {{ items[1] = data; items[0].b = eye; }})",
                                      layout));
  };
  const Words result = repacked(shader("Std430DataLayout"), "Item", "scalar").words;
  const Words expected = shader("ScalarDataLayout");
  CHECK(layout_text(result, "data") == layout_text(expected, "data"));
  CHECK(layout_text(result, "items") == layout_text(expected, "items"));
  CHECK(layout_text(repacked(expected, "Frame", "scalar").words, "Frame") == "time 0, eye 4");
  CHECK(layout_text(repacked(expected, "Item", "std140").words, "items") ==
        layout_text(shader("Std140DataLayout"), "items"));
}

TEST_CASE("a pointer to a repacked struct steps by its new size") {
  const Words module = spirv_of_slang(R"(struct Item { float a; float3 b; };
                                         uniform Item* items;
                                         [shader("compute")] [numthreads(1, 1, 1)]
                                         void main() { items[1].a = items[2].b.y; })");
  CHECK_THAT(disassembled(module), !ContainsSubstring("ArrayStride 32"));
  CHECK_THAT(disassembled(repacked(module, "Item", "std430").words),
             ContainsSubstring("Item_natural ArrayStride 32"));
}

TEST_CASE("every struct with the name is repacked") {
  const Words module = glsl(R"(struct Item { float a[2]; };
                               layout(std140, binding = 0) uniform Data { Item item; } data;
                               layout(std430, binding = 1) buffer Other { Item item; } other;)");
  const core::spirv::Repacked result = repacked(module, "Item", "std140");
  CHECK(layout_text(result.words, "other") == layout_text(module, "data"));
  CHECK_THAT(result.note, ContainsSubstring("2 structs have that name"));
}

TEST_CASE("a wrong name or rule is answered with the right ones") {
  const Words module = glsl(R"(struct Item { float a; }; struct Local { float a; };
                               layout(binding = 0) uniform Data { Item item; } data;)",
                            "Local local = Local(1);");
  CHECK(repack_error(module, "data", "std140") ==
        "no struct is named 'data'; the structs in buffers are: Data, Item");
  CHECK_THAT(repack_error(module, "Local", "std140"), ContainsSubstring("'Local' is in no buffer"));
  CHECK_THAT(repack_error(module, "Data", "metal"),
             ContainsSubstring("metal") && ContainsSubstring("std430EnhancedLayout"));
}

TEST_CASE("a layout past 4 GiB is refused") {
  const std::string name = GENERATE("Data", "Item");
  const Words module = block("scalar", "Item items[300000000]; float z;", "struct Item { float a; };");
  CHECK_THAT(repack_error(module, name, "std140"), ContainsSubstring("4 GiB"));
}

TEST_CASE("the result has the byte order of the input") {
  const auto swapped = [](Words words) {
    for (std::uint32_t& word : words) word = std::byteswap(word);
    return words;
  };
  const Words module = block("std140", "float a[2];");
  CHECK(try_repack(swapped(module), "Data", "scalar").value().words ==
        swapped(repacked(module, "Data", "scalar").words));
}

TEST_CASE("a damaged module gives an error or a valid result") {
  const Words module = glsl(R"(struct Item { float a[2]; mat2 b; };
                               layout(std140, binding = 0) buffer Data { Item item; } data;
                               layout(std140, binding = 1) buffer Other { Item item; } other;)",
                            "data.item = other.item;");
  for (auto end = module.begin(); end != module.end(); ++end)
    CHECK_THAT(repack_error({module.begin(), end}, "Data", "scalar"), ContainsSubstring("the input is not"));

  for (std::size_t at = 0; at < module.size(); ++at) {
    for (const std::uint32_t word : {0U, module[at] + 1, module[at] - 1, module[at] ^ 0x1'0000U, ~0U}) {
      Words damaged = module;
      damaged[at] = word;
      const auto result = try_repack(damaged, at % 2 == 0 ? "Data" : "Item", "scalarEnhancedLayout");
      CHECK((result ? core::spirv::reflect(result->words).has_value() : !result.error().message.empty()));
    }
  }
}

}  // namespace tests
