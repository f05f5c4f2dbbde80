#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/layout/layout_numbers.hpp"
#include "core/model/facts.hpp"

namespace core {

/// One struct under every packing.
struct PackingComparison {
  /// Packings that give the same offsets, strides and size.
  struct Group {
    std::vector<Packing> packings;
    LayoutRef layout;
    std::vector<LayoutNumber> numbers;  // in every group, the same ones in the same order
    std::optional<Bytes> size;          // of a block; of a struct, as an array's element
  };

  std::string name;
  std::vector<Group> groups;
  std::optional<std::size_t> first_difference;  // among `numbers`
  std::string remark;                           // when compilers disagree about this struct
};

/// `used` is how some buffer lays the struct out, if one does; it says whether it is a block, and its
/// majorness.
PackingComparison compare_packings(const TypeRef& type, const ShaderFacts& shader,
                                   const LayoutOptions* used = nullptr);

/// Each block that the shader's own file declares, then each struct, under every packing.
std::vector<PackingComparison> compare_own_types(const ShaderFacts& shader);

/// The structs of the shader's own file that no buffer holds, under one packing.
std::vector<BufferLayout> loose_structs(const ShaderFacts& shader, const PackingChoice& packing);

}  // namespace core
