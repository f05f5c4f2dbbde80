// SDL builds each layout from counts alone, so the documentation of SDL_CreateGPUShader and of
// SDL_CreateGPUComputePipeline fixes where each kind of resource must be. A gap is no fault: the program may
// count a slot that the shader leaves out.
#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/host/bindings/faults.hpp"

namespace core::flow {
namespace {

/// In the order that they must have within a space.
enum class SdlGroup : std::uint8_t { sampled_texture, storage_texture, storage_buffer };
constexpr auto sdl_group_names = names("sampled textures", "storage textures", "storage buffers");

std::optional<SdlGroup> sdl_group_of(const Resource& resource, const ShaderFacts& shader) {
  using enum ResourceKind;
  const auto is_its_sampler = [&resource](const Resource& each) {
    return each.kind == sampler && each.slot.index == resource.slot.index &&
           each.slot.space == resource.slot.space;
  };
  switch (resource.kind) {
    case combined_sampler: return SdlGroup::sampled_texture;
    case texture:
      // Without one it may be either, and so can be held only against buffers.
      return std::ranges::any_of(shader.resources, is_its_sampler) ? SdlGroup::sampled_texture
                                                                   : SdlGroup::storage_texture;
    case storage_image: return SdlGroup::storage_texture;
    case storage_buffer:
    case structured_buffer:
    case byte_address_buffer: return SdlGroup::storage_buffer;
    default: return std::nullopt;
  }
}

/// Empty for what SDL says nothing of.
std::vector<std::uint32_t> sdl_spaces_for(const Resource& resource, Stage stage, const ShaderFacts& shader) {
  const bool is_uniform = resource.kind == ResourceKind::uniform_buffer;
  const std::optional<SdlGroup> group = sdl_group_of(resource, shader);
  if (!is_uniform && !group && resource.kind != ResourceKind::sampler) return {};
  if (stage == Stage::vertex) return {is_uniform ? 1U : 0U};
  if (stage == Stage::fragment) return {is_uniform ? 3U : 2U};
  if (stage != Stage::compute) return {};
  if (is_uniform) return {2};
  if (resource.slot.is_register()) return {resource.slot.slot_class == SlotClass::u ? 1U : 0U};
  // A set does not tell whether the shader writes to it.
  const bool is_storage = group == SdlGroup::storage_buffer || resource.kind == ResourceKind::storage_image;
  return is_storage ? std::vector{0U, 1U} : std::vector{0U};
}

std::string sdl_slot_text(const Slot& slot) {
  if (!slot.is_register()) return fmt::format("set {}, binding {}", slot.space.value_or(0), *slot.index);
  return fmt::format("{}{}, space{}", name_of(*slot.slot_class), *slot.index, slot.space.value_or(0));
}

}  // namespace

std::optional<Fault> sdl_fault(const ShaderFacts& shader, const EntryUse& use, std::size_t resource) {
  const Resource& used = shader.resources[resource];
  const Slot& slot = used.slot;
  if (used.kind == ResourceKind::push_constant && !slot.is_register())
    return Fault{"as push constants, which SDL's GPU API does not have"};
  const Stage stage = *shader.stage_of(use);
  const std::vector<std::uint32_t> spaces = sdl_spaces_for(used, stage, shader);
  if (spaces.empty() || !slot.index) return std::nullopt;
  if (!std::ranges::contains(spaces, slot.space.value_or(0))) {
    return Fault{fmt::format("at {}, but in a {} shader SDL's GPU API binds it in {}{}{}", sdl_slot_text(slot),
                             name_of(stage), slot.is_register() ? "space" : "set ", spaces.front(),
                             spaces.size() > 1 ? ", or in set 1 if it is written" : "")};
  }
  const std::optional<SdlGroup> group = sdl_group_of(used, shader);
  for (std::size_t at = 0; group && at < shader.resources.size(); ++at) {
    const Resource& other = shader.resources[at];
    const bool is_before = use.certainly_uses(at) && other.slot.index && other.slot.index < slot.index &&
                           other.slot.slot_class == slot.slot_class && other.slot.space == slot.space;
    const std::optional<SdlGroup> earlier = is_before ? sdl_group_of(other, shader) : std::nullopt;
    if (earlier <= group || other.kind == ResourceKind::texture) continue;
    return Fault{
        fmt::format(
            "at {}, after '{}', but SDL's GPU API binds {} before {}", sdl_slot_text(slot), other.name,
            used.kind == ResourceKind::texture ? "textures" : sdl_group_names.at(std::to_underlying(*group)),
            sdl_group_names.at(std::to_underlying(*earlier))),
        {other.name_range, "it must come later"}};
  }
  return std::nullopt;
}

}  // namespace core::flow
