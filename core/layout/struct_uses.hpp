#pragma once

#include <vector>

#include "core/model/facts.hpp"

namespace core {

/// A struct or a block as one buffer lays it out.
struct StructUse {
  const Resource* resource = nullptr;
  const TypeLayout* layout = nullptr;
  Majorness majorness = Majorness::column;  // of its matrices that do not say

  [[nodiscard]] const BufferLayout& buffer() const { return *resource->layout; }
  [[nodiscard]] bool is_root() const { return layout == buffer().root.get(); }
  [[nodiscard]] std::optional<Bytes> size() const { return is_root() ? buffer().size : layout->size; }
};

/// Every struct that a buffer holds, at any depth, once for each buffer. The result points into `facts`.
std::vector<StructUse> struct_uses(const ShaderFacts& facts);

}  // namespace core
