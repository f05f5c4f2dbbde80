// What an entry point asks of a resource's slot and does not get.
#pragma once

#include <optional>

#include "core/host/bindings/loads.hpp"
#include "core/model/facts.hpp"

namespace core::flow {

struct Fault {
  std::string text;  // goes on from "main uses 'albedo' "
  Related other;
};

/// `resource` has a register.
std::optional<Fault> d3d12_fault(const Resource& resource, Stage stage, const RootSignature& signature);

/// `resource` is a push constant, or has a set and a binding.
std::optional<Fault> vulkan_fault(const Resource& resource, Stage stage, const PipelineLayout& layout);

/// Whether it looks as if the build moved each class of registers up, as `-fvk-t-shift` does: two resources
/// have one binding that no descriptor could serve, or the layout has what a resource needs far above its
/// binding.
bool suggests_shift(const ShaderFacts& shader, const EntryUse& use, const PipelineLayout& layout);

/// Against the spaces and the order that SDL's GPU API requires. `resource` counts among the shader's.
std::optional<Fault> sdl_fault(const ShaderFacts& shader, const EntryUse& use, std::size_t resource);

}  // namespace core::flow
