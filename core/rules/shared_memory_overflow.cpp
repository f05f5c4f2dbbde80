#include <fmt/format.h>
#include <algorithm>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_shared_memory_overflow(const ShaderFacts& shader, Findings& findings) {
  for (const EntryUse& use : shader.uses) {
    for (const MemoryUse& memory : use.memory) {
      const auto last = std::ranges::find_if(memory.parts, [&memory](const MemoryUse::Part& part) {
        return memory.limit && part.end > memory.limit;
      });
      if (last == memory.parts.end()) continue;
      findings.add(
          last->range ? last->range : use.name_range,
          fmt::format("with '{}', {} needs {}{} bytes of {}; {} {}. Use shorter arrays or narrower types",
                      last->name, use.name, memory.size ? "" : "at least ",
                      memory.size.value_or(memory.parts.back().end), name_of(memory.kind), memory.limit_origin,
                      *memory.limit),
          memory.limit_is_hard ? Severity::error : Severity::info);
      if (memory.kind == MemoryKind::shared) findings.explain({DxcFault::shared_memory, use.name});
      if (memory.kind == MemoryKind::mesh_payload) findings.explain({DxcFault::mesh_payload, use.name});
    }
  }
}

}  // namespace

Rule shared_memory_overflow() {
  return {
      .name = "shared-memory-overflow",
      .severity = Severity::info,
      .what =
          "Finds an entry point whose shared memory, mesh payload or hit attributes are larger than its target "
          "guarantees. Past D3D12's limit, or the project's own `limits.sharedMemoryBytes`, it is an error.",
      .why = "DXC rejects it for D3D. Elsewhere the pipeline may be created on your GPU and fail on another.",
      .instead = "Use smaller groups or narrower types, or set the limit to what your devices have.",
      .check = check_shared_memory_overflow,
  };
}

}  // namespace core::rules
