// What each target is like. Code asks a trait, and never which target it has, so a new target is an
// enumerator of `Target` and a row in target_traits.cpp. A trait's default says that the target lacks the
// thing, or that we know nothing of it, and leads to no finding.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/model/layout.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

/// What the application hands to the API. `vk::` attributes and `-fvk` flags count only in SPIR-V.
enum class TargetCode : std::uint8_t { spirv, glsl, dxil, msl, wgsl };

enum class SlotModel : std::uint8_t {
  chosen_by_tool,  // so that none is known
  descriptors,     // a set and a binding; an array takes one
  binding_points,  // numbered apart for each kind of resource; an array takes one for each element
  registers,       // a class, a space and a number; an array takes one for each element
};

struct FixedPackings {
  Packing uniform;
  Packing storage;
};

struct Limit {
  Bytes bytes = 0;
  std::string_view origin;  // in a message, the words before the number
};

struct TargetLimits {
  bool are_hard = false;  // the compiler refuses more. Else they are the least that a device may have
  std::optional<Limit> uniform_buffer;
  std::optional<Limit> push_constants;
  std::string_view memory_origin;  // of all that follow
  std::optional<Bytes> compute_shared_memory;
  std::optional<Bytes> task_shared_memory;
  std::optional<Bytes> mesh_shared_memory;
  std::optional<Bytes> mesh_payload;
  std::optional<Bytes> hit_attributes;
};

struct SharedMemoryTraits {
  Packing packing = Packing::std430;
  Bytes granularity = 1;            // to which the size of each variable is rounded up
  bool holds_mesh_payload = false;  // else that has a storage class of its own
};

/// A feature is named as a message names it, and is empty where none is needed.
struct StorageFormatTraits {
  bool come_from_view = false;      // and not from the shader
  std::string_view without_format;  // what follows from having none; empty if nothing does
  bool lacks_64_bit = false;
  std::string_view feature_for_64_bit;
  std::string_view feature_for_extended;
  std::string_view feature_to_read;            // a format of other than one 32-bit channel
  std::string_view feature_to_read_and_write;  // likewise
};

/// How the stages of a pipeline are joined.
struct LinkTraits {
  bool matches_semantics = false;  // else inputs meet outputs by location
  bool matches_names = false;      // of blocks, and of variables that state no location
  bool needs_equal_types = false;  // else a stage may read the first components of a vector
  bool needs_equal_interpolation = false;
  bool has_slots_per_stage = false;  // so that one slot may hold another resource in the next stage
};

struct TargetTraits {
  std::string_view title;  // in a sentence
  TargetCode code = TargetCode::spirv;
  SlotModel slots = SlotModel::chosen_by_tool;
  bool refuses_shared_slots = false;
  bool has_root_signatures = false;
  bool has_buffer_addresses = false;
  bool has_bindless_handles = false;  // a sampler or an image in a block is 64 bits of data
  bool needs_nonuniform_marks = false;
  std::optional<FixedPackings> packings;  // empty where the source and the compiler's flags choose
  TargetLimits limits;
  SharedMemoryTraits shared_memory;
  StorageFormatTraits formats;
  LinkTraits link;

  [[nodiscard]] bool takes_spirv() const { return code == TargetCode::spirv; }
  [[nodiscard]] bool takes_glsl() const { return code == TargetCode::glsl; }
  [[nodiscard]] bool takes_dxil() const { return code == TargetCode::dxil; }
  [[nodiscard]] bool has_registers() const { return slots == SlotModel::registers; }
};

const TargetTraits& traits_of(Target target);

/// The first target that takes this code.
Target target_taking(TargetCode code);

}  // namespace core
