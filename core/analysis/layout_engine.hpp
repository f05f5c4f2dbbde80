#pragma once

#include "core/model/layout.hpp"

namespace core {

struct LayoutOptions {
  LayoutRule rule = LayoutRule::std140;
  bool keeps_explicit_offsets = true;
  Majorness majorness = Majorness::column;  // of matrices that do not say
  /// The type is a whole block, so it ends with its last member and has no padding after that.
  bool is_block = false;
  /// As in `ConstantBuffer<T>`. DXC packs a few members differently there than directly in a `cbuffer`.
  bool block_is_struct = false;
  /// DXC follows the same rules a little differently in SPIR-V than its own DXIL or other compilers do.
  bool by_dxc_for_spirv = false;
};

/// A pure function of its arguments. What follows a member of unknown size is unknown too, with the reason.
LayoutRef lay_out(const TypeRef& type, const LayoutOptions& options);

}  // namespace core
