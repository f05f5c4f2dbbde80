// SPIR-V that a user brings, as a binary or as text.
#include <bit>
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "core/backends/spirv/assembly.hpp"
#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/usage.hpp"
#include "core/backends/spirv/validation.hpp"
#include "tests/support/spirv_with_lines.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using namespace core::spirv;
using Lines = std::vector<std::string>;

constexpr std::string_view unnamed_text = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main ; %not = OpNop" ; %neither = OpNop
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %Data BufferBlock
OpMemberDecorate %Data 0 Offset 4
OpDecorate %data DescriptorSet 1
OpDecorate %data Binding 2
%void = OpTypeVoid
%2 = OpTypeFloat 32
  %Data = OpTypeStruct %2
%pointer = OpTypePointer Uniform %Data
%data = OpVariable %pointer Uniform
%Main = OpTypeFunction %void
%main = OpFunction %void None %Main
%start = OpLabel
OpReturn
OpFunctionEnd
)";

std::string edited(std::string_view from, std::string_view to) {
  std::string text{unnamed_text};
  return text.replace(text.find(from), from.size(), to);
}

Words busy_module(LineStyle style = LineStyle::op_line) {
  return glsl_with_lines(EShLangCompute, R"(layout(binding = 0) uniform sampler2D maps[4];
    layout(binding = 1) buffer Data { mat2 turn; uint next; vec4 sums[]; } data;
    vec4 centre(sampler2D map, inout uvec2 at) { at.yx += at; return textureLod(map, vec2(at), 0); }
    void main() { // "remark"
      uvec2 at = gl_GlobalInvocationID.xy;
      for (uint i = 0; i < 4 && at.x != i; ++i) data.sums[i] = centre(maps[subgroupBroadcastFirst(at.y)], at);
      atomicAdd(data.next, at.x > 1 ? 1 : 2);
    })",
                         style);
}

TEST_CASE("reflection tells each type of descriptor", "[document]") {
  const Words module = glsl_with_lines(EShLangFragment, R"(
    layout(binding = 0) uniform U { float a; }; layout(binding = 1) buffer B { float b; };
    layout(binding = 2) uniform sampler2DArrayShadow c; layout(binding = 3) uniform utexture2DMS d;
    layout(binding = 4) uniform sampler e; layout(binding = 5, r32i) uniform iimageCube f;
    layout(binding = 6) uniform textureBuffer g; layout(binding = 7, r32f) uniform imageBuffer h;
    layout(binding = 8, input_attachment_index = 0) uniform subpassInput i;
    layout(binding = 9) uniform accelerationStructureEXT j; layout(push_constant) uniform P { float k; };
    void main() {})");
  Lines lines;
  const std::vector<core::CompiledResource> resources = reflect(module).value();
  for (const auto& each : resources) lines.push_back(fmt::format("{} {}", name_of(each.kind), each.type_name));
  CHECK(lines == Lines{"uniform-buffer U", "storage-buffer B", "combined-sampler sampler2DArrayShadow",
                       "texture utexture2DMS", "sampler sampler", "storage-image iimageCube",
                       "texel-buffer textureBuffer", "storage-texel-buffer imageBuffer",
                       "input-attachment subpassInput", "acceleration-structure accelerationStructureEXT",
                       "push-constant P"});
}

TEST_CASE("what has no name, or the name of another, is called after its id", "[document]") {
  const auto resources = reflect(assembled(R"(OpName %5 "twin"  OpName %6 "twin"
    %1 = OpTypeFloat 32  %2 = OpTypeStruct %1  %3 = OpTypePointer Uniform %2  %4 = OpVariable %3 Uniform
    %5 = OpVariable %3 Uniform  %6 = OpVariable %3 Uniform)"))
                             .value();
  // The assembler numbers ids as it meets them, so the twins are 1 and 2 and the others follow.
  CHECK(resources.at(0).name == "%6");
  CHECK(resources.at(0).type_name == "%4");
  CHECK(resources.at(0).contents->children.at(0).member_name == "_m0");
  CHECK(resources.at(1).name == "twin");
  CHECK(resources.at(2).name == "twin%2");
}

TEST_CASE("a module of the other byte order reads the same", "[document]") {
  Words swapped = busy_module();
  for (std::uint32_t& word : swapped) word = std::byteswap(word);
  CHECK(validate_for_document(swapped) == Environment::vulkan);
  CHECK(reflect(swapped).value().at(0).name == reflect(busy_module()).value().at(0).name);
  CHECK(usage_of(swapped).value().at(0).accesses == usage_of(busy_module()).value().at(0).accesses);
  CHECK_FALSE(words_of_file("12345"));
}

TEST_CASE("a module that only OpenGL could take is valid, unless it is meant for Vulkan", "[document]") {
  skip_on_windows("its older validator does not ask for descriptor sets");
  CHECK(validate_for_document(assembled(edited("OpDecorate %data DescriptorSet 1", ""))) ==
        Environment::universal);
  CHECK_FALSE(validate_for_document(assembled(edited("OpDecorate %data Binding 2", ""))));
}

TEST_CASE("a cyclic or an enormous type is an error", "[document]") {
  std::string doubling = "%t0 = OpTypeFloat 32\n";
  for (int level = 1; level < 60; ++level)
    doubling += fmt::format("%t{0} = OpTypeStruct %t{1} %t{1}\n", level, level - 1);
  doubling += "%pointer = OpTypePointer Uniform %t59\n";
  for (int count = 0; count < 100; ++count)
    doubling += fmt::format("%v{} = OpVariable %pointer Uniform\n", count);
  for (const Words& module :
       {assembled(edited("OpTypeStruct %2", "OpTypeStruct %Data")), assembled(doubling)}) {
    CHECK_FALSE(validate_for_document(module));
    CHECK_FALSE(reflect(module));
  }
}

TEST_CASE("every truncation and many changes of one word give an answer", "[document]") {
  const Words valid = busy_module();
  const auto is_accepted = [](const Words& module) {
    const bool is_reflected = reflect(module).has_value();
    const bool is_read = usage_of(module).has_value() && is_reflected;
    storage_image_formats(module);
    const bool is_valid = validate_for_document(module).has_value();
    if (is_valid) REQUIRE((is_read && disassemble(module)));
    return is_valid;
  };
  for (Words cut = valid; !cut.empty();) {
    cut.pop_back();
    REQUIRE_FALSE(is_accepted(cut));
  }
  std::mt19937 random{6};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  for (int round = 0; round < 2000; ++round) {
    Words changed = valid;
    std::uint32_t& word = changed[random() % changed.size()];
    const std::array<std::uint64_t, 4> choices{random() % valid[3], word ^ (1U << random() % 32), 0xFFFF'FFFF,
                                               (word & 0xFFFF'0000U) | random() % 400};
    word = static_cast<std::uint32_t>(choices.at(random() % choices.size()));
    is_accepted(changed);
  }
}

TEST_CASE("assembly tells where each id is, and what reflection calls it", "[document]") {
  const core::Assembly assembly = assemble(unnamed_text);
  CHECK_FALSE(assembly.error);
  CHECK(validate_for_document(assembly.words));
  REQUIRE(assembly.ids.size() == 8);
  CHECK(assembly.ids[1].number == 2);
  CHECK(assembly.ids[1].uses == std::vector<core::AssemblyPlace>{{11, 24}});
  CHECK(assembly.ids[2].definition == core::AssemblyPlace{11, 3});
  CHECK(assembly.ids[2].struct_name == "%Data");
  CHECK(assembly.ids[4].resource == "%data");
  const core::CompiledResource data = reflect(assembly.words).value().at(0);
  CHECK((data.name == "%data" && data.type_name == "%Data" && data.kind == core::ResourceKind::storage_buffer));
}

TEST_CASE("errors in assembly are on their lines", "[document]") {
  const auto error_of = [](const std::string& text) { return assemble(text).error.value(); };
  CHECK(error_of(edited("OpTypeVoid", "OpTypeNothing")).place == core::AssemblyPlace{9, 9});
  CHECK(error_of(edited("%data Binding", "%date Binding")).place == core::AssemblyPlace{8, 12});
  CHECK(error_of(edited("OpTypeFloat 32", "OpTypeFloat 33")).place.line == 10);
  CHECK(error_of(edited("%start =", "%void =")).place.line == 16);
  CHECK(error_of("; Version: 1.6\n" + std::string{unnamed_text}).place.line ==
        6);  // BufferBlock ended with 1.3
  const core::AssemblyError wrong_type = error_of(edited("OpVariable %pointer", "OpVariable %void"));
  CHECK(wrong_type.place.line == 13);
  CHECK(wrong_type.message.contains("'%void'"));
  for (std::size_t size = 0; size + 1 < unnamed_text.size(); ++size)
    REQUIRE(assemble(unnamed_text.substr(0, size)).error);
}

TEST_CASE("disassembly maps its lines to the source, which it leaves out", "[document]") {
  const core::Disassembly disassembly =
      disassemble(busy_module(GENERATE(LineStyle::op_line, LineStyle::debug_line))).value();
  const auto find = [&](std::string_view part) {
    return std::ranges::find_if(disassembly.lines, [&](const auto& line) { return line.text.contains(part); });
  };
  for (const char* left_out : {"OpLine", "DebugLine", "remark"})
    CHECK(find(left_out) == disassembly.lines.end());
  CHECK(find("OpImageSampleExplicitLod")->line == 3);
  CHECK(find("OpAtomicIAdd")->line == 7);
  CHECK(find("OpAtomicIAdd")->path.text() == "a.glsl");
  CHECK(find("%maps = OpVariable") != disassembly.lines.end());
  CHECK(find("OpCapability")->line == 0);
}

}  // namespace
}  // namespace tests
