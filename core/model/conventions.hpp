// The compiler flags that move offsets and slots without any change to the source.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/shader_kind.hpp"
#include "core/model/type.hpp"

namespace core {

/// `-fvk-use-gl-layout` and its kin. `standard` is the compiler's behaviour without any of them.
enum class VulkanLayout : std::uint8_t { standard, gl, dx, scalar, c };
template <>
inline constexpr auto enum_names<VulkanLayout> = names("default", "gl", "dx", "scalar", "c");

enum class HlslCompiler : std::uint8_t { dxc, slang, glslang };
template <>
inline constexpr auto enum_names<HlslCompiler> = names("dxc", "slang", "glslang");

/// The tool that brings a shader to a target that has no compiler for its language.
enum class Translator : std::uint8_t { slang, spirv_cross, naga, tint, metal_shader_converter };
template <>
inline constexpr auto enum_names<Translator> =
    names("slang", "spirv-cross", "naga", "tint", "metal-shader-converter");

/// `-fvk-t-shift 1000 0`: what is added to a register's number to give its Vulkan binding.
struct RegisterShift {
  SlotClass register_class = SlotClass::b;
  std::optional<std::uint32_t> space;  // empty for every space
  std::uint32_t amount = 0;
  bool operator==(const RegisterShift&) const = default;
};

struct GlslVersion {
  unsigned number = 0;  // 0 when the file states none
  bool es = false;
  bool compatibility = false;
  bool operator==(const GlslVersion&) const = default;
};

/// Flags of glslang and glslc.
struct GlslangOptions {
  bool is_glslc = false;
  bool hlsl_offsets = false;       // --hlsl-offsets
  bool maps_locations = false;     // --auto-map-locations
  bool relaxed_vulkan = false;     // -R
  bool relaxed_errors = false;     // -r
  bool relaxed_limits = false;     // --relax-set-binding-limits
  bool optimises = false;          // -O
  bool spirv_for_opengl = false;   // -G
  bool overrides_version = false;  // --glsl-version: `glsl_version` wins over #version
  bool operator==(const GlslangOptions&) const = default;
};

/// Whatever is left empty has the compiler's default.
struct Conventions {
  std::vector<RegisterShift> shifts;
  std::optional<VulkanLayout> vulkan_layout;
  std::optional<Majorness> majorness;
  std::optional<bool> native_16_bit;
  std::optional<HlslCompiler> hlsl_compiler;
  std::optional<unsigned> shader_model;     // the 6 of 6.x is implied
  std::optional<unsigned> spirv_version;    // and so is the 1 of 1.x
  std::optional<unsigned> hlsl_version;     // a year
  std::optional<unsigned> slang_version;    // a year
  std::optional<GlslVersion> glsl_version;  // of a file without #version
  std::optional<bool> is_library;           // dxc -T lib_6_x, which gives out no automatic register
  std::vector<Translator> translators;
  GlslangOptions glslang;
  std::vector<std::string> slang_switches;  // flags of slangc that its API takes as they are
  bool operator==(const Conventions&) const = default;

  [[nodiscard]] unsigned shader_model_minor() const { return shader_model.value_or(6); }
  [[nodiscard]] unsigned spirv_minor() const { return spirv_version.value_or(6); }
  /// A shift for this very space wins over one for every space.
  [[nodiscard]] std::uint32_t shift_of(SlotClass register_class, std::uint32_t space) const {
    std::uint32_t amount = 0;
    for (const std::optional<std::uint32_t> wanted : {std::optional<std::uint32_t>{}, std::optional{space}}) {
      for (const RegisterShift& shift : shifts) {
        if (shift.register_class == register_class && shift.space == wanted) amount = shift.amount;
      }
    }
    return amount;
  }
};

/// What decides the default layout of a buffer.
struct BuildKind {
  Language language{};
  Target target{};
  Conventions conventions;
};

}  // namespace core
