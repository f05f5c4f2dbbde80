// Random nested structs for property tests. A seed gives the same struct on every machine.
#pragma once

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/model/type.hpp"
#include "tests/support/dice.hpp"

namespace tests {

/// How many structs a property test tries. SHADELENS_RANDOM_STRUCTS raises it.
inline std::uint32_t random_struct_count(std::uint32_t usual) {
  const char* asked = std::getenv("SHADELENS_RANDOM_STRUCTS");
  return std::max(usual, core::parse_decimal(asked != nullptr ? asked : "").value_or(0));
}

struct RandomScalar {
  std::string_view glsl;
  std::string_view glsl_prefix;  // of its vectors and matrices
  std::string_view hlsl;
  std::uint32_t bytes = 4;
  bool is_floating = false;
};

inline constexpr auto random_scalars = std::to_array<RandomScalar>({
    {"float", "", "float", 4, true},
    {"int", "i", "int"},
    {"uint", "u", "uint"},
    {"bool", "b", "bool"},
    {"float16_t", "f16", "half", 2, true},
    {"double", "d", "double", 8, true},
    {"int8_t", "i8", "int8_t", 1},
    {"uint8_t", "u8", "uint8_t", 1},
    {"int16_t", "i16", "int16_t", 2},
    {"uint16_t", "u16", "uint16_t", 2},
    {"int64_t", "i64", "int64_t", 8},
    {"uint64_t", "u64", "uint64_t", 8},
});

/// What the language and the target under test have.
struct RandomOptions {
  std::vector<std::string_view> without;  // scalars, by their HLSL names
  bool thin_matrices = false;             // with one row or one column, which GLSL lacks

  bool explicit_offsets = false;  // GLSL's `offset` and `align`, on the outermost members
};

struct RandomMember {
  std::string name;
  RandomScalar scalar;
  std::uint32_t rows = 1;  // also a vector's components
  std::uint32_t columns = 1;
  bool is_matrix = false;
  std::optional<std::size_t> part;     // if it is a struct, which of RandomStruct::parts
  std::vector<std::uint32_t> lengths;  // outermost first
  core::Majorness majorness = core::Majorness::inherited;
  std::optional<core::Bytes> offset;
  std::optional<core::Bytes> align;
};

using RandomMembers = std::vector<RandomMember>;

/// All its names carry the seed, so many can share a shader.
struct RandomStruct {
  std::string name;
  std::vector<RandomMembers> parts;  // the structs inside it; each may hold those before it
  RandomMembers members;

  [[nodiscard]] std::string part_name(std::size_t part) const { return fmt::format("{}Part{}", name, part); }
};

class RandomStructMaker {
 public:
  RandomStructMaker(std::uint32_t seed, const RandomOptions& options)
      : dice_(seed), options_(&options), result_{.name = fmt::format("S{}", seed)} {}

  RandomStruct make() && {
    for (std::uint32_t left = dice_.between(0, 3); left > 0; --left) result_.parts.push_back(members(4));
    result_.members = members(7);
    if (options_->explicit_offsets && dice_.one_in(2)) place(result_.members);
    return std::move(result_);
  }

 private:
  RandomScalar scalar(bool must_float) {
    while (true) {
      // Half are float, int or bool, since one wide member hides the alignment of all the others.
      const RandomScalar& chosen =
          random_scalars.at(dice_.between(0, dice_.one_in(2) ? 3 : random_scalars.size() - 1));
      if (!std::ranges::contains(options_->without, chosen.hlsl) && (chosen.is_floating || !must_float))
        return chosen;
    }
  }

  RandomMember member(std::size_t position) {
    RandomMember result{.name = fmt::format("m{}", position)};
    const std::uint32_t kind = dice_.between(result_.parts.empty() ? 3 : 0, 11);
    result.is_matrix = kind == 3 || kind == 4;
    result.scalar = scalar(result.is_matrix);
    if (kind < 3) result.part = dice_.between(0, result_.parts.size() - 1);
    if (kind >= 8) result.rows = dice_.between(2, 4);
    if (result.is_matrix) {
      result.rows = dice_.between(options_->thin_matrices ? 1 : 2, 4);
      result.columns = dice_.between(options_->thin_matrices ? 1 : 2, 4);
    }
    if (result.is_matrix || result.part) result.majorness = static_cast<core::Majorness>(dice_.between(0, 2));
    while (result.lengths.size() < 3 && dice_.one_in(4)) result.lengths.push_back(dice_.between(1, 3));

    return result;
  }

  RandomMembers members(std::uint32_t most) {
    RandomMembers result;
    for (std::uint32_t left = dice_.between(1, most); left > 0; --left) result.push_back(member(result.size()));
    return result;
  }

  /// No rule makes it larger. The layout engine is under test, so it cannot be asked.
  [[nodiscard]] core::Bytes most_bytes(const RandomMember& member) const {
    core::Bytes bytes = member.is_matrix ? 128 : 32;
    if (member.part) {
      for (const RandomMember& inner : result_.parts[*member.part]) bytes += most_bytes(inner);
    }
    for (const std::uint32_t length : member.lengths) bytes *= length;
    return bytes;
  }

  /// GLSL demands that an offset be aligned, and past the member before it.
  void place(RandomMembers& members) {
    core::Bytes end = 0;
    for (RandomMember& member : members) {
      const bool is_aggregate = member.part || member.is_matrix || !member.lengths.empty();
      const core::Bytes step = is_aggregate ? 32 : member.scalar.bytes * (member.rows == 3 ? 4 : member.rows);
      if (dice_.one_in(3)) member.offset = end + step * dice_.between(0, 5);
      if (dice_.one_in(4)) member.align = core::Bytes{1} << dice_.between(0, 6);
      end = (member.offset.value_or(end) + most_bytes(member) + 128) / 64 * 64;
    }
  }

  Dice dice_;
  const RandomOptions* options_;
  RandomStruct result_;
};

inline RandomStruct random_struct(std::uint32_t seed, const RandomOptions& options = {}) {
  return RandomStructMaker{seed, options}.make();
}

inline std::string declarator_of(const RandomMember& member) {
  std::string text = member.name;
  for (const std::uint32_t length : member.lengths) text += fmt::format("[{}]", length);
  return text;
}

inline std::string_view keyword_of(core::Majorness majorness) {
  return majorness == core::Majorness::row ? "row_major" : "column_major";
}

/// The start of a compute shader that can hold any random struct.
inline constexpr std::string_view glsl_preamble =
    "#version 460\n"
    "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
    "#extension GL_EXT_scalar_block_layout : require\n";

inline std::string glsl_type(const RandomStruct& owner, const RandomMember& member) {
  if (member.part) return owner.part_name(*member.part);
  if (member.is_matrix)
    return fmt::format("{}mat{}x{}", member.scalar.glsl_prefix, member.columns, member.rows);
  if (member.rows > 1) return fmt::format("{}vec{}", member.scalar.glsl_prefix, member.rows);
  return std::string{member.scalar.glsl};
}

/// The structs that `glsl_members` needs. GLSL allows no layout qualifiers in them.
inline std::string glsl_parts(const RandomStruct& random) {
  std::string text;
  for (std::size_t part = 0; part < random.parts.size(); ++part) {
    text += fmt::format("struct {} {{\n", random.part_name(part));
    for (const RandomMember& member : random.parts[part])
      text += fmt::format("  {} {};\n", glsl_type(random, member), declarator_of(member));
    text += "};\n";
  }
  return text;
}

/// What goes between the braces of a block.
inline std::string glsl_members(const RandomStruct& random) {
  std::string text;
  for (const RandomMember& member : random.members) {
    std::vector<std::string> qualifiers;
    if (member.majorness != core::Majorness::inherited) qualifiers.emplace_back(keyword_of(member.majorness));
    if (member.offset) qualifiers.push_back(fmt::format("offset = {}", *member.offset));
    if (member.align) qualifiers.push_back(fmt::format("align = {}", *member.align));
    const std::string layout =
        qualifiers.empty() ? "" : fmt::format("layout({}) ", core::join(qualifiers, ", "));
    text += fmt::format("  {}{} {};\n", layout, glsl_type(random, member), declarator_of(member));
  }
  return text;
}

/// The parts, then a block with the struct's name. `head` is, say, `layout(std430, binding = 0) buffer`.
inline std::string as_glsl(const RandomStruct& random, std::string_view head, std::string_view instance) {
  return fmt::format("{}{} {} {{\n{}}} {};\n", glsl_parts(random), head, random.name, glsl_members(random),
                     instance);
}

inline std::string hlsl_type(const RandomStruct& owner, const RandomMember& member) {
  if (member.part) return owner.part_name(*member.part);
  if (!member.is_matrix)
    return member.rows > 1 ? fmt::format("{}{}", member.scalar.hlsl, member.rows)
                           : std::string{member.scalar.hlsl};
  std::string name = fmt::format("{}{}x{}", member.scalar.hlsl, member.rows, member.columns);
  if (member.majorness == core::Majorness::inherited) return name;
  return fmt::format("{} {}", keyword_of(member.majorness), name);
}

/// What goes between the braces of the struct, or of one of its parts.
inline std::string hlsl_members(const RandomStruct& owner, const RandomMembers& members) {
  std::string text;
  for (const RandomMember& member : members)
    text += fmt::format("  {} {};\n", hlsl_type(owner, member), declarator_of(member));
  return text;
}

/// The parts, then the struct, in HLSL and Slang alike. Majorness goes on each matrix, where GLSL has it on
/// the outermost members, so the two need not have one layout. Explicit offsets are left out.
inline std::string as_hlsl(const RandomStruct& random) {
  std::string text;
  const auto define = [&](const std::string& name, const RandomMembers& members) {
    text += fmt::format("struct {} {{\n{}}};\n", name, hlsl_members(random, members));
  };
  for (std::size_t part = 0; part < random.parts.size(); ++part)
    define(random.part_name(part), random.parts[part]);
  define(random.name, random.members);
  return text;
}

/// Such as `.m0[0].m0[0]`: the way to a scalar, for a shader that has to use the struct.
inline std::string path_to_a_scalar(const RandomStruct& random) {
  std::string path;
  for (const RandomMember* member = &random.members.front();; member = &random.parts[*member->part].front()) {
    path += "." + member->name;
    const std::size_t own_indices = member->is_matrix ? 2 : static_cast<std::size_t>(member->rows > 1);
    for (std::size_t left = member->lengths.size() + own_indices; left > 0; --left) path += "[0]";
    if (!member->part) return path;
  }
}

}  // namespace tests
