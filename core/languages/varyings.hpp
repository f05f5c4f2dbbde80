// What the languages' readers of a stage's inputs and outputs have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/model/stage_interface.hpp"

namespace core {

/// Whether it hands values to another stage, or takes them from one, by locations or semantics.
bool has_varyings(std::optional<Stage> stage);

const Linkage& linkage_in(const Field& field);

/// The inputs or the outputs of one stage, as they are gathered.
class VaryingList {
 public:
  /// `matrices` says whether each row of a matrix takes a location, or each column.
  explicit VaryingList(Majorness matrices) : matrices_(matrices) {}

  /// Call it for each variable and each member, before its leaves are added. `type` is the field's, less any
  /// array over the vertices.
  void enter(const Field& field, const Type& type);
  /// What states no location follows the one before it.
  Varying& add_leaf(const Field& field, const TypeRef& type, bool takes_location);
  void forget_location() { next_.reset(); }
  void lose_track() { is_whole_ = false; }

  /// Empty unless every one could be read.
  std::optional<std::vector<Varying>> finish() &&;

 private:
  Majorness matrices_;
  std::vector<Varying> all_;
  std::optional<std::uint32_t> next_ = 0;
  bool is_whole_ = true;
};

}  // namespace core
