#include "core/host/bindings/api_names.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>
#include <ranges>

#include "core/base/text.hpp"

namespace core::flow {
namespace {

using Constants = std::map<std::string, std::int64_t, std::less<>>;

Constants make_constants() {
  Constants all{{"NULL", 0},
                {"VK_NULL_HANDLE", 0},
                {"UINT_MAX", 0xFFFF'FFFF},
                {"UINT32_MAX", 0xFFFF'FFFF},
                {"VK_SHADER_STAGE_ALL_GRAPHICS", 0x1F},
                {"VK_SHADER_STAGE_ALL", 0x7FFF'FFFF},
                {"VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK", 1'000'138'000},
                {"VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE", 1'000'150'000},
                {"VK_DESCRIPTOR_TYPE_MUTABLE", 1'000'351'000},
                {"D3D12_ROOT_SIGNATURE_FLAG_NONE", 0},
                {"D3D_ROOT_SIGNATURE_VERSION_1", 1}};
  const auto count = [&all](std::string_view prefix, std::string_view words, std::int64_t next = 0) {
    for (const std::string_view word : split(words, ' ')) all[fmt::format("{}{}", prefix, word)] = next++;
  };
  const auto flags = [&all](std::string_view prefix, std::string_view words, std::string_view suffix) {
    for (const auto& [bit, word] : split(words, ' ') | std::views::enumerate)
      all[fmt::format("{}{}{}", prefix, word, suffix)] = std::int64_t{1} << bit;
  };
  count("VK_DESCRIPTOR_TYPE_",
        "SAMPLER COMBINED_IMAGE_SAMPLER SAMPLED_IMAGE STORAGE_IMAGE UNIFORM_TEXEL_BUFFER STORAGE_TEXEL_BUFFER "
        "UNIFORM_BUFFER STORAGE_BUFFER UNIFORM_BUFFER_DYNAMIC STORAGE_BUFFER_DYNAMIC INPUT_ATTACHMENT");
  flags(
      "VK_SHADER_STAGE_",
      "VERTEX TESSELLATION_CONTROL TESSELLATION_EVALUATION GEOMETRY FRAGMENT COMPUTE TASK MESH RAYGEN ANY_HIT "
      "CLOSEST_HIT MISS INTERSECTION CALLABLE",
      "_BIT");
  count("D3D12_DESCRIPTOR_RANGE_TYPE_", "SRV UAV CBV SAMPLER");
  count("D3D12_ROOT_PARAMETER_TYPE_", "DESCRIPTOR_TABLE 32BIT_CONSTANTS CBV SRV UAV");
  count("D3D12_SHADER_VISIBILITY_", "ALL VERTEX HULL DOMAIN GEOMETRY PIXEL AMPLIFICATION MESH");
  count("D3D_ROOT_SIGNATURE_VERSION_1_", "0 1 2", 1);
  flags("D3D12_ROOT_SIGNATURE_FLAG_",
        "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT DENY_VERTEX_SHADER_ROOT_ACCESS DENY_HULL_SHADER_ROOT_ACCESS "
        "DENY_DOMAIN_SHADER_ROOT_ACCESS DENY_GEOMETRY_SHADER_ROOT_ACCESS DENY_PIXEL_SHADER_ROOT_ACCESS "
        "ALLOW_STREAM_OUTPUT LOCAL_ROOT_SIGNATURE DENY_AMPLIFICATION_SHADER_ROOT_ACCESS "
        "DENY_MESH_SHADER_ROOT_ACCESS CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED SAMPLER_HEAP_DIRECTLY_INDEXED",
        "");
  return all;
}

/// A method of d3dx12, as the members that its parameters go to. All those that are read default to 0.
struct Initializer {
  std::string_view type;     // its start
  std::string_view method;   // a constructor is as `Init`
  std::string_view members;  // `-` for one that is not read, and `flags` for one that version 1.0 lacks
  std::string_view fixed_member;
  std::int64_t fixed_value = 0;
};

constexpr std::string_view root_descriptor = "ShaderRegister RegisterSpace flags ShaderVisibility";
constexpr std::string_view whole_signature =
    "NumParameters pParameters NumStaticSamplers pStaticSamplers Flags";

constexpr auto initializers = std::to_array<Initializer>({
    {"CD3DX12_DESCRIPTOR_RANGE", "Init", "RangeType NumDescriptors BaseShaderRegister RegisterSpace flags -"},
    {"CD3DX12_ROOT_PARAMETER", "InitAsDescriptorTable",
     "NumDescriptorRanges pDescriptorRanges ShaderVisibility", "DescriptorTable", 0},
    {"CD3DX12_ROOT_PARAMETER", "InitAsConstants",
     "Num32BitValues ShaderRegister RegisterSpace ShaderVisibility", "Constants", 1},
    {"CD3DX12_ROOT_PARAMETER", "InitAsConstantBufferView", root_descriptor, "Descriptor", 2},
    {"CD3DX12_ROOT_PARAMETER", "InitAsShaderResourceView", root_descriptor, "Descriptor", 3},
    {"CD3DX12_ROOT_PARAMETER", "InitAsUnorderedAccessView", root_descriptor, "Descriptor", 4},
    {"CD3DX12_STATIC_SAMPLER_DESC", "Init",
     "ShaderRegister - - - - - - - - - - ShaderVisibility RegisterSpace flags"},
    {"CD3DX12_ROOT_SIGNATURE_DESC", "Init", whole_signature},
    {"CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC", "Init", whole_signature, "Desc_1_0", 1},
    {"CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC", "Init_1_0", whole_signature, "Desc_1_0", 1},
    {"CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC", "Init_1_1", whole_signature, "Desc_1_1", 2},
});

}  // namespace

std::optional<std::int64_t> api_constant(std::string_view name) {
  static const Constants all = make_constants();
  // It only fills the first member of a struct.
  if (name.starts_with("VK_STRUCTURE_TYPE_")) return 0;
  if (name.starts_with("VK_") && (name.ends_with("_KHR") || name.ends_with("_EXT"))) name.remove_suffix(4);
  const auto found = all.find(name);
  return found != all.end() ? std::optional{found->second} : std::nullopt;
}

bool is_api_name(std::string_view name) {
  return name.starts_with("D3D12_") || name.starts_with("DXGI_") ||
         (name.starts_with("VK_") && std::ranges::count(name, '_') > 2);
}

std::string_view element_type(std::string_view type) {
  if (!type.starts_with("std::") && !type.starts_with("vector<") && !type.starts_with("array<")) return type;
  type = type.substr(type.find('<') + 1);
  type = trim(type.substr(0, type.find_first_of(",>")));
  return type.starts_with("const ") ? type.substr(6) : type;
}

bool is_api_type(std::string_view type) {
  type = element_type(type);
  return (type.starts_with("Vk") && !type.contains("::")) || type.starts_with("D3D12_") ||
         type.starts_with("CD3DX12_");
}

bool is_scalar_type(std::string_view type) {
  if (type.starts_with("std::")) type.remove_prefix(5);
  return is_one_of(
      type, {"int", "unsigned", "unsigned int", "bool", "size_t", "int32_t", "uint32_t", "uint64_t", "UINT",
             "UINT32", "INT", "DWORD", "VkShaderStageFlags", "VkShaderStageFlagBits", "VkDescriptorType",
             "D3D12_ROOT_SIGNATURE_FLAGS", "D3D12_SHADER_VISIBILITY"});
}

bool is_pipeline_stream(std::string_view type) {
  return type.starts_with("CD3DX12_PIPELINE_") && type.contains("_STREAM");
}

std::optional<std::int64_t> size_of_type(std::string_view type) {
  if (is_one_of(type, {"float", "int", "int32_t", "uint32_t", "UINT"})) return 4;
  if (type == "glm::vec2" || type == "uint64_t" || type == "VkDeviceAddress") return 8;
  if (type == "glm::vec4") return 16;
  if (type == "glm::mat4") return 64;
  return std::nullopt;
}

std::optional<std::int64_t> arithmetic(std::string_view sign, std::optional<std::int64_t> left,
                                       std::optional<std::int64_t> right) {
  if (!left || !right) return std::nullopt;
  const std::int64_t a = *left;
  const std::int64_t b = *right;
  const auto within = [](std::int64_t result) {
    return std::abs(result) <= 0xFFFF'FFFF ? std::optional{result} : std::nullopt;
  };
  if (sign == "+") return within(a + b);
  if (sign == "-") return within(a - b);
  // Below zero, a signed and an unsigned type would give other results.
  if (a < 0 || b < 0) return std::nullopt;
  if (sign == "*" && (a <= 0xFFFF || b <= 0xFFFF)) return within(a * b);
  if (sign == "/" && b != 0) return a / b;
  if (sign == "%" && b != 0) return a % b;
  if (sign == "<<" && b < 31) return within(a << b);
  if (sign == ">>" && b < 32) return a >> b;
  if (sign == "|") return a | b;
  if (sign == "&") return a & b;
  if (sign == "^") return a ^ b;
  if (sign == "==") return a == b;
  if (sign == "!=") return a != b;
  if (sign == "<") return a < b;
  if (sign == ">") return a > b;
  if (sign == "<=") return a <= b;
  if (sign == ">=") return a >= b;
  return std::nullopt;
}

std::optional<Value> d3dx12_struct(std::string_view type, std::string_view method, Arguments arguments) {
  const auto found = std::ranges::find_if(initializers, [&](const Initializer& each) {
    return type.starts_with(each.type) && each.method == (method.empty() ? "Init" : method);
  });
  // With one argument that is no number, it copies a struct.
  if (found == initializers.end() || type.contains("::") || arguments.empty() ||
      (arguments.size() == 1 && method.empty() && !arguments.front().value.is(Kind::integer)))
    return std::nullopt;
  std::vector<std::string_view> members = split(found->members, ' ');
  if (!type.ends_with('1')) std::erase(members, "flags");
  if (arguments.size() > members.size()) return std::nullopt;
  Value made = zeroed();
  const Key part{found->fixed_member};
  if (!part.empty())
    made.open(part.starts_with("Desc_") ? "Version" : "ParameterType") = integer_value(found->fixed_value);
  for (const auto& [member, argument] : std::views::zip(members, arguments)) {
    Value& holder = part.empty() || member == "ShaderVisibility" ? made : made.open(part);
    if (member != "-" && member != "flags") holder.open(Key{member}) = argument.decayed();
  }
  return made;
}

}  // namespace core::flow
