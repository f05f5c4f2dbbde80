// Every flag of the compilers whose commands we read, and what it does to the facts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/model/doubt.hpp"

namespace core {

enum class ShaderProgram : std::uint8_t { dxc, glslc, glslang, slangc };

/// Where a flag's values are.
enum class FlagValues : std::uint8_t {
  none,
  joined,  // the rest of its word
  joined_or_next,
  one,
  two,
  three,
  four,
  stage_and_numbers,  // maybe a stage, then one number or pairs of them
  set_bindings,       // a number; or maybe a stage, then a number or triples that end in two numbers
};

/// How a flag is honoured.
enum class FlagMeaning : std::uint8_t {
  none,
  output,
  define,
  undefine,
  include_path,
  preamble_text,
  entry_point,
  source_entry_point,
  stage,
  language,
  hlsl_source,
  profile,
  environment,
  slang_target,
  vulkan,
  opengl_spirv,
  metal,
  row_major,
  column_major,
  native_16_bit,
  vulkan_layout,
  shift,
  binding_space,
  hlsl_version,
  slang_version,
  glsl_version,
  root_signature_macro,
  hlsl_offsets,
  map_locations,
  relaxed_vulkan,
  relaxed_errors,
  relaxed_limits,
  optimise,
  do_not_optimise,
  downstream,
  slang_switch,
};

/// One with no meaning that makes nothing unknown is harmless.
struct FlagTraits {
  FlagValues values = FlagValues::none;
  FlagMeaning meaning = FlagMeaning::none;
  FactKinds unknown = 0;
};

struct KnownFlag {
  std::string_view name;  // the start of the word, when a value is joined to it
  FlagTraits traits;
};

/// The flag that `word` is, else the longest that it starts with and that takes a joined value.
std::optional<KnownFlag> find_flag(ShaderProgram program, std::string_view word);

}  // namespace core
