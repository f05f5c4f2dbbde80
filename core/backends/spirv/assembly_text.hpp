// Where things are in SPIR-V assembly. The assembler tells only where its first error is.
#pragma once

#include <optional>
#include <string_view>

#include "core/model/assembly.hpp"

namespace core::spirv {

struct AssemblyText {
  std::vector<AssemblyPlace> instructions;  // where each starts
  std::vector<AssemblyId> ids;              // without numbers
  std::optional<AssemblyError> bad_id;      // one that is defined twice, or never
  std::optional<std::uint32_t> minor_version;
};

/// Takes any text.
AssemblyText scan_assembly(std::string_view text);

}  // namespace core::spirv
