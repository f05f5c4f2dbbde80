// Code that glslang does not write, but that DXC and optimizers do: one type for buffers and locals alike.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <spirv-tools/optimizer.hpp>

#include "tests/support/repacking.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

/// `data` and `other` are std140 blocks of `struct Item { float a[2]; }`, and `%first` and `%second` point to
/// their items. `%read` takes such a pointer, and hands it on to `%peek`.
Words module_with(std::string_view body, spv_target_env environment, std::string_view length = "OpConstant") {
  const bool lists_all_globals = environment != SPV_ENV_VULKAN_1_1;
  return assembled(fmt::format(R"(
    OpCapability Shader
    OpCapability VariablePointers
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" {}
    OpExecutionMode %main LocalSize 1 1 1
    OpName %Data "type.ConstantBuffer.Data"
    OpName %Other "type.Other"
    OpName %data "data"
    OpName %other "other"
    OpMemberName %Item 0 "a"
    OpMemberName %Data 0 "item"
    OpMemberName %Other 0 "item"
    OpDecorate %floats ArrayStride 16
    OpMemberDecorate %Item 0 Offset 0
    OpMemberDecorate %Data 0 Offset 0
    OpMemberDecorate %Other 0 Offset 0
    OpDecorate %Data Block
    OpDecorate %Other Block
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 0
    OpDecorate %other DescriptorSet 0
    OpDecorate %other Binding 1
    OpDecorate %float_pointer ArrayStride 16
    OpDecorate %value RelaxedPrecision
    %void = OpTypeVoid
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %float = OpTypeFloat 32
    %true = OpConstantTrue %bool
    %zero = OpConstant %int 0
    %one = OpConstant %int 1
    %two = {} %int 2
    %half = OpConstant %float 0.5
    %quarter = OpConstant %float 0.25
    %floats = OpTypeArray %float %two
    %Item = OpTypeStruct %floats
    %Data = OpTypeStruct %Item
    %Other = OpTypeStruct %Item
    %numbers = OpConstantComposite %floats %half %quarter
    %some_item = OpConstantComposite %Item %numbers
    %some_data = OpConstantComposite %Data %some_item
    %float_pointer = OpTypePointer StorageBuffer %float
    %item_pointer = OpTypePointer StorageBuffer %Item
    %data_pointer = OpTypePointer StorageBuffer %Data
    %other_pointer = OpTypePointer StorageBuffer %Other
    %data = OpVariable %data_pointer StorageBuffer
    %other = OpVariable %other_pointer StorageBuffer
    %procedure = OpTypeFunction %void
    %reader = OpTypeFunction %Item %item_pointer
    %peek = OpFunction %Item None %reader
    %peeked = OpFunctionParameter %item_pointer
    %peek_start = OpLabel
    %value = OpLoad %Item %peeked
    OpReturnValue %value
    OpFunctionEnd
    %read = OpFunction %Item None %reader
    %argument = OpFunctionParameter %item_pointer
    %read_start = OpLabel
    %answer = OpFunctionCall %Item %peek %argument
    OpReturnValue %answer
    OpFunctionEnd
    %main = OpFunction %void None %procedure
    %start = OpLabel
    %first = OpAccessChain %item_pointer %data %zero
    %second = OpAccessChain %item_pointer %other %zero
    {}
    OpReturn
    OpFunctionEnd)",
                               lists_all_globals ? "%data %other" : "", length, body),
                   environment);
}

}  // namespace

TEST_CASE("code that reaches a shared type stays valid") {
  const spv_target_env environment = GENERATE(SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_3);
  const std::string body = GENERATE(
      "OpCopyMemory %first %second \n OpCopyMemory %second %first Volatile", "OpStore %data %some_data",
      "%whole = OpLoad %Data %data \n %part = OpCompositeExtract %floats %whole 0 0 \n"
      "%item = OpCompositeConstruct %Item %part \n OpStore %second %item",
      "%item = OpLoad %Item %second \n %whole = OpCompositeConstruct %Data %item \n OpStore %data %whole",
      "%whole = OpCompositeInsert %Data %numbers %some_data 0 0 \n OpStore %data %whole",
      "%copy = OpCopyObject %item_pointer %first \n %either = OpSelect %item_pointer %true %copy %first \n"
      "OpStore %either %some_item",
      "%ours = OpFunctionCall %Item %read %first \n %theirs = OpFunctionCall %Item %read %second \n"
      "OpStore %first %theirs \n OpStore %second %ours");
  INFO(body);
  const Words result = repacked(module_with(body, environment), "Data", "std430").words;
  CHECK(layout_text(result, "data") == "item 0 {a 0 /4}");
  CHECK(layout_text(result, "other") == "item 0 {a 0 /16}");
}

TEST_CASE("a value is converted part by part, in order") {
  const Words result =
      repacked(module_with("OpStore %first %some_item", SPV_ENV_VULKAN_1_1), "Data", "std430").words;
  Words folded;
  spvtools::Optimizer optimizer{SPV_ENV_VULKAN_1_1};
  REQUIRE(optimizer.RegisterPassesFromFlags({"--simplify-instructions", "--eliminate-dead-code-aggressive"}));
  REQUIRE(optimizer.Run(result.data(), result.size(), &folded));
  CHECK_THAT(disassembled(folded),
             ContainsSubstring("%float_0_5 %float_0_25") && !ContainsSubstring("%float_0_25 %float_0_5"));
}

TEST_CASE("copying a shared array of specialized length takes SPIR-V 1.4") {
  constexpr std::string_view copy = "OpCopyMemory %first %second";
  CHECK(layout_text(repacked(module_with(copy, SPV_ENV_VULKAN_1_3, "OpSpecConstant"), "Data", "std430").words,
                    "data") == "item 0 {a 0 /4}");
  CHECK_THAT(repack_error(module_with(copy, SPV_ENV_VULKAN_1_1, "OpSpecConstant"), "Data", "std430"),
             ContainsSubstring("SPIR-V 1.4"));
}

TEST_CASE("DXC's structs are found by either name") {
  const Words module = module_with("", SPV_ENV_VULKAN_1_1);
  CHECK(repacked(module, "type.ConstantBuffer.Data", "scalar").words ==
        repacked(module, "Data", "scalar").words);
  CHECK(layout_text(repacked(module, "Other", "scalar").words, "other") == "item 0 {a 0 /4}");
}

TEST_CASE("a pointer that would need two layouts is refused") {
  const std::string body = GENERATE("%either = OpSelect %item_pointer %true %first %second",
                                    "%element = OpAccessChain %float_pointer %first %zero %zero \n"
                                    "%next = OpPtrAccessChain %float_pointer %element %one");
  CHECK_THAT(repack_error(module_with(body, SPV_ENV_VULKAN_1_3), "Data", "std430"),
             ContainsSubstring("cannot repack 'Data'"));
}

}  // namespace tests
