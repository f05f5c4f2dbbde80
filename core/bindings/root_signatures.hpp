#pragma once

#include <vector>

#include "core/bindings/resources.hpp"

namespace core {

/// Gives each of `facts.uses` its root signature, or `facts.problems` the error in it.
void add_root_signatures(const Evidence& evidence, ShaderFacts& facts);

/// False for what needs more of a view than the address that a root descriptor is.
bool can_bind(const RootParameter& parameter, const Resource& resource);

/// How one entry point is given a resource.
struct RootBinding {
  const EntryUse* use = nullptr;
  const RootParameter* parameter = nullptr;  // null when its signature does not cover the resource
};

/// For each entry point that has a root signature and may use `resource`, which is one of the shader's.
std::vector<RootBinding> root_bindings(const ShaderFacts& shader, const Resource& resource);

}  // namespace core
