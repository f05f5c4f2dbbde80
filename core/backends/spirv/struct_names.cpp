#include "core/backends/spirv/struct_names.hpp"

#include "core/base/text.hpp"

namespace core::spirv {
namespace {

/// `Frame` for DXC's `type.ConstantBuffer.Frame` and Slang's `SLANG_ParameterGroup_Frame_std140`.
std::string_view name_in_source(std::string_view name) {
  for (const std::string_view prefix :
       {"type.", "ConstantBuffer.", "TextureBuffer.", "PushConstant.", "ShaderRecordBufferEXT.",
        "ShaderRecordBufferKHR.", "ShaderRecordBufferNV.", "SLANG_ParameterGroup_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  for (const std::string_view suffix : {"_std140", "_std430", "_natural", "_scalar", "_c", "_default"}) {
    if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return name;
}

}  // namespace

Result<std::set<Id>> structs_named(const ModuleIndex& module, std::string_view name) {
  std::set<Id> found;
  std::set<std::string> others;
  bool has_no_offsets = false;
  for (const Instruction& type : module.globals()) {
    if (type.opcode != spv::Op::OpTypeStruct) continue;
    const std::string spelled =
        module.name({type.id}).empty() ? fmt::format("%{}", type.id) : module.name({type.id});
    const bool matches = spelled == name || (!module.is_from_glslang() && name_in_source(spelled) == name);
    if (!module.is_laid_out(type)) {
      has_no_offsets |= matches;
    } else if (matches) {
      found.insert(type.id);
    } else {
      others.insert(spelled);
    }
  }
  if (!found.empty()) return found;

  const std::string problem =
      has_no_offsets
          ? fmt::format("'{}' is in no buffer, so it has no layout: name a struct that a buffer holds", name)
          : fmt::format("no struct is named '{}'", name);
  if (others.empty()) return fail("{}; the module has no struct in a buffer", problem);
  return fail("{}; the structs in buffers are: {}", problem, join(others, ", "));
}

}  // namespace core::spirv
