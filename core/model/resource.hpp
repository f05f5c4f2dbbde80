#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/model/layout.hpp"

namespace core {

/// Where a resource is bound. On Vulkan `space` is the set and `index` the binding.
struct Slot {
  std::optional<SlotClass> slot_class;
  std::optional<std::uint32_t> space;
  std::optional<std::uint32_t> index;
  std::optional<std::uint64_t> count;  // array length; 0 when unbounded
  bool automatic = false;              // the compiler chooses `index`
  bool is_in_heap = false;             // it is reached by an index into a descriptor heap
  std::string note;                    // why there is no index, or what an automatic one rests on

  [[nodiscard]] bool is_register() const {
    return slot_class && slot_class != SlotClass::descriptor && slot_class != SlotClass::binding;
  }
};

/// What Slang makes of a GLSL storage block on a target that has no such thing.
enum class LoweringKind : std::uint8_t { array, structure, unresolved };
template <>
inline constexpr auto enum_names<LoweringKind> = names("array", "struct", "unresolved");

struct Lowering {
  LoweringKind kind = LoweringKind::unresolved;
  std::string declaration;  // the lowered one; for an unresolved block, its pointer form
  std::string note;         // the scalar types in it that the target lacks
  BufferLayout as_written;  // under GLSL's own packing
};

/// A storage image or a storage texel buffer.
struct StorageImage {
  std::string declared;  // the format, as GLSL spells it; empty when none is written
  TypeRef element;       // what the shader reads and writes; null when unknown
  std::string format;    // what the target gets; empty when the view decides, or it is unknown
  std::string origin;    // why it gets that
};

/// What an HLSL resource is declared inside, which decides how DXC gives it a slot.
enum class Nesting : std::uint8_t { none, in_struct, in_array_of_structs, in_buffer };

struct Resource {
  std::string name;  // of its variable, else of its block; dotted when it is inside a struct
  ResourceKind kind = ResourceKind::unknown;
  std::string type_name;
  SourceRange name_range;
  SourceRange variable_range;  // the name of the outermost variable that holds it
  SourceRange end;             // the last token of its declaration
  bool members_are_global = false;
  Nesting nesting = Nesting::none;
  std::string entry_point;  // set for a parameter of one entry point

  Slot slot;
  bool is_declared_unsized = false;
  std::optional<bool> referenced;  // some entry point can reach its name
  std::optional<bool> used;        // the compiler keeps it; in GLSL without compiled code, as `referenced`
  std::optional<StorageImage> image;
  std::optional<BufferLayout> layout;
  std::optional<Lowering> lowering;
  bool is_raw = false;  // its layout is of a struct that the code reads from it, and not from its declaration
  bool has_provisional_layout = false;  // the reader's, which the compiler that is still at work may correct
  bool is_repeat = false;               // of an earlier resource, for another such struct

  /// Compilers name it after its buffer, and so do we.
  [[nodiscard]] bool is_counter_of_buffer() const { return name.ends_with(".counter"); }
};

/// False for push constants and the like, which are reached without a binding on Vulkan.
constexpr bool takes_descriptor(ResourceKind kind) {
  return kind != ResourceKind::push_constant && kind != ResourceKind::shader_record &&
         kind != ResourceKind::buffer_reference;
}

/// The name of the buffer that compilers gather loose uniforms into.
inline constexpr std::string_view global_buffer_name = "$Globals";

}  // namespace core
