#pragma once

#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/module_index.hpp"
#include "core/base/path.hpp"

namespace core::spirv {

struct Place {
  Id file = 0;             // an OpString
  std::uint32_t line = 0;  // 0 when unknown

  auto operator<=>(const Place&) const = default;
};

Path path_of(const ModuleIndex& module, Place place);

/// The instructions that matter here, by their numbers in NonSemantic.Shader.DebugInfo.100.
enum class DebugOp : std::uint8_t { other = 0, source = 35, source_continued = 102, line = 103, no_line = 104 };

DebugOp debug_op_of(const spv_parsed_instruction_t& parsed);

/// Whether all it does is to say where later instructions came from.
bool is_line_marker(const spv_parsed_instruction_t& parsed);

/// Follows OpLine and DebugLine through a module.
class SourceLines {
 public:
  explicit SourceLines(const ModuleIndex& module) : module_(&module) {}

  /// Where an instruction came from. Give it every instruction, in order.
  Place advance(const spv_parsed_instruction_t& parsed);

 private:
  void mark(const spv_parsed_instruction_t& parsed);

  const ModuleIndex* module_;
  Place place_;
  std::unordered_map<Id, Place> first_branches_;  // for each label, where the first branch to it came from
};

}  // namespace core::spirv
