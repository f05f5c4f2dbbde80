// Which resource of a shader's old version each new one is, and what can be said of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/diff/changes.hpp"
#include "core/model/facts.hpp"

namespace core {

/// A side is null when that version lacks it.
struct ResourcePair {
  const Resource* before = nullptr;
  const Resource* after = nullptr;
};

/// Those that the host binds: not what comes from a heap or through a pointer, nor a raw buffer's other views.
std::vector<ResourcePair> bound_resources(const ShaderFacts& before, const ShaderFacts& after);
/// Those that have a layout in both versions.
std::vector<ResourcePair> common_buffers(const ShaderFacts& before, const ShaderFacts& after);

/// Empty when it has a slot that is unknown.
std::optional<SlotState> slot_state_of(const Resource& resource, const ShaderFacts& shader);

/// Null when it compiles.
const Problem* first_error_of(const ShaderFacts& shader);
/// Why it may have resources that are not listed. Empty when it has none.
std::string why_incomplete(const ShaderFacts& shader);

}  // namespace core
