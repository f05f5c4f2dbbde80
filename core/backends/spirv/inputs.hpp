// Which inputs differ within an invocation group: one draw, one workgroup, or one call that traces rays.
#pragma once

#include "core/backends/spirv/code.hpp"
#include "core/backends/spirv/values.hpp"

namespace core::spirv {

class Inputs {
 public:
  Inputs(const ModuleIndex& module, const Code& code, const Entry& entry);

  /// What an input variable holds.
  ValueId contents_of(Id variable, Values& values) const;
  /// Whether a cause is a built-in that numbers the invocations of a workgroup or a subgroup.
  [[nodiscard]] bool numbers_invocations(const Cause& cause) const;
  /// The shortest side of the workgroup that is longer than 1; 1 if there is none.
  [[nodiscard]] std::uint64_t shortest_side() const;
  /// For a message.
  [[nodiscard]] std::string name_of(const Cause& cause) const;

 private:
  [[nodiscard]] std::optional<spv::BuiltIn> built_in_of(Id id) const;

  const ModuleIndex* module_;
  spv::ExecutionModel model_;
  std::array<std::uint64_t, 3> workgroup_{};
};

}  // namespace core::spirv
