#include "core/backends/spirv/block_layout.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/text.hpp"

namespace core::spirv {
namespace {

using spv::Decoration;
using spv::Op;

bool has_variable_in(spv::StorageClass storage, Id block, const ModuleIndex& module) {
  const auto declares_it = [&](const Instruction& variable) {
    const Instruction pointer = module.definition(variable.type);
    if (variable.opcode != Op::OpVariable || pointer.opcode != Op::OpTypePointer ||
        static_cast<spv::StorageClass>(pointer.operands[0]) != storage)
      return false;
    Instruction type = module.definition(pointer.operands[1]);
    while (is_array(type)) type = module.definition(type.operands[0]);
    return type.id == block;
  };
  return module.decoration({block}, Decoration::Block) && std::ranges::any_of(module.globals(), declares_it);
}

/// Writes the assembly of a module that has one block. Structs and arrays keep their ids.
class LoneBlock {
 public:
  LoneBlock(const ModuleIndex& module, const EngineTypes& types) : module_(&module), types_(&types) {}

  std::string assembly(Id block) {
    const std::string type = declare(block);
    // Push constants, shader records and physical pointers follow the rules of storage buffers.
    return fmt::format(R"(
      OpCapability Shader
      OpCapability Int8
      OpCapability Int16
      OpCapability Int64
      OpCapability Float16
      OpCapability Float64
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      OpExecutionMode %main LocalSize 1 1 1
      OpDecorate %variable DescriptorSet 0
      OpDecorate %variable Binding 0
      OpDecorate {0} {1}
      {2}
      {3}
      %pointer = OpTypePointer Uniform {0}
      %variable = OpVariable %pointer Uniform
      %void = OpTypeVoid
      %signature = OpTypeFunction %void
      %main = OpFunction %void None %signature
      %entry = OpLabel
      OpReturn
      OpFunctionEnd)",
                       type,
                       has_variable_in(spv::StorageClass::Uniform, block, *module_) ? "Block" : "BufferBlock",
                       decorations_, definitions_);
  }

 private:
  std::string define(const std::string& name, std::string_view definition) {
    if (defined_.insert(name).second) definitions_ += fmt::format("{} = {}\n", name, definition);
    return name;
  }

  /// Only the width matters, but a matrix must be of floats and none of those has 8 bits.
  std::string scalar(std::uint32_t bits) {
    return define(fmt::format("%bits{}", bits),
                  bits == 8 ? "OpTypeInt 8 0" : fmt::format("OpTypeFloat {}", bits));
  }

  std::string repeated(std::string_view opcode, const Instruction& type) {
    const std::string part = declare(type.operands[0]);
    return define(fmt::format("{}x{}", part, type.operands[1]),
                  fmt::format("{} {} {}", opcode, part, type.operands[1]));
  }

  std::string declare(Id id) {
    std::string name = fmt::format("%{}", id);
    if (defined_.contains(name)) return name;
    const Instruction type = module_->definition(id);
    switch (type.opcode) {
      case Op::OpTypeInt:
      case Op::OpTypeFloat: return scalar(type.operands[0]);
      case Op::OpTypeVector: return repeated("OpTypeVector", type);
      case Op::OpTypeMatrix: return repeated("OpTypeMatrix", type);
      case Op::OpTypeArray:
      case Op::OpTypeRuntimeArray: return define(name, array_definition(type));
      case Op::OpTypeStruct: return define(name, struct_definition(type));
      default: return scalar(64);  // a pointer
    }
  }

  std::string array_definition(const Instruction& array) {
    if (const auto stride = module_->decoration({array.id}, Decoration::ArrayStride))
      decorations_ += fmt::format("OpDecorate %{} ArrayStride {}\n", array.id, *stride);
    const std::string element = declare(array.operands[0]);
    if (array.opcode == Op::OpTypeRuntimeArray) return "OpTypeRuntimeArray " + element;
    const std::uint64_t length = types_->at(array.id)->length.value_or(1);
    const std::string uint = define("%uint", "OpTypeInt 32 0");
    return fmt::format("OpTypeArray {} {}", element,
                       define(fmt::format("%length{}", length), fmt::format("OpConstant {} {}", uint, length)));
  }

  std::string struct_definition(const Instruction& type) {
    std::string definition = "OpTypeStruct";
    for (std::uint32_t at = 0; at < type.operands.size(); ++at) {
      definition += " " + declare(type.operands[at]);
      const auto copy = [&](Decoration kind, std::string_view name, bool has_value) {
        if (const std::optional<std::uint32_t> value = module_->decoration({type.id, at}, kind)) {
          decorations_ += fmt::format("OpMemberDecorate %{} {} {} {}\n", type.id, at, name,
                                      has_value ? std::to_string(*value) : "");
        }
      };
      copy(Decoration::Offset, "Offset", true);
      copy(Decoration::MatrixStride, "MatrixStride", true);
      copy(Decoration::RowMajor, "RowMajor", false);
      copy(Decoration::ColMajor, "ColMajor", false);
    }
    return definition;
  }

  const ModuleIndex* module_;
  const EngineTypes* types_;
  std::set<std::string> defined_;
  std::string decorations_;
  std::string definitions_;
};

/// Turns "Structure id 7 decorated as ... layout rules: member 2 at offset 40 overlaps ..." into
/// "'Frame.time' at offset 40 overlaps ...". Any other message stays as it is.
std::string with_names(const std::string& reason, const ModuleIndex& module) {
  constexpr std::string_view marker = "layout rules: member ";
  const std::vector<std::string_view> words = split(reason, ' ');
  const std::size_t start = reason.find(marker);
  if (!reason.starts_with("Structure id ") || start == std::string::npos) return reason;
  const std::string_view rest = std::string_view{reason}.substr(start + marker.size());
  const std::size_t space = rest.find(' ');
  const std::optional<Id> id = parse_decimal(words[2]);
  const std::optional<std::uint32_t> member = parse_decimal(rest.substr(0, space));
  if (!id || !member || space == std::string_view::npos || module.name({*id, *member}).empty()) return reason;
  return fmt::format("'{}.{}'{}", module.name({*id}), module.name({*id, *member}), rest.substr(space));
}

}  // namespace

Result<BlockLayout> layout_needed_by(Id block, BlockLayout loosest, const ModuleIndex& module,
                                     const EngineTypes& types) {
  const std::string assembly = LoneBlock{module, types}.assembly(block);
  for (auto layout = BlockLayout::standard;;
       layout = static_cast<BlockLayout>(std::to_underlying(layout) + 1)) {
    const Result<void> verdict = validate_assembly(assembly, layout);
    if (verdict) return layout;
    if (layout == loosest) return fail("{}", with_names(verdict.error().message, module));
  }
}

std::string_view feature_for(BlockLayout layout, Id block, const ModuleIndex& module) {
  switch (layout) {
    case BlockLayout::standard: break;
    case BlockLayout::relaxed: return "VK_KHR_relaxed_block_layout (part of Vulkan 1.1)";
    case BlockLayout::uniform_standard: return "the device feature uniformBufferStandardLayout";
    case BlockLayout::scalar:
      return has_variable_in(spv::StorageClass::Workgroup, block, module)
                 ? "the device feature workgroupMemoryExplicitLayoutScalarBlockLayout"
                 : "the device feature scalarBlockLayout";
  }
  return "";
}

}  // namespace core::spirv
