// Which members to add, and where, to make holes explicit or to make two packings agree.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/layout.hpp"

namespace core {

/// The members to add after each field. A field is known by where its name is, which all targets share.
struct PaddingPlan {
  struct Insertion {
    const Field* after = nullptr;
    const Type* owner = nullptr;
    std::vector<TypeRef> members;
  };
  std::vector<Insertion> insertions;
};

/// `buffer` with the members of `plan`, which have no names.
BufferLayout padded(const BufferLayout& buffer, const PaddingPlan& plan);

/// Padding that gives one buffer the same offsets and strides on all its `targets`. Each member in turn goes to
/// the lowest offset that they can agree on. The error says why no padding can. It points into the first
/// target.
Result<PaddingPlan> plan_agreement(std::span<const BufferLayout* const> targets);

/// Members for the holes among the members of `holed`, a struct in `buffer`, that can be filled without moving
/// a byte.
PaddingPlan plan_filling(const BufferLayout& buffer, const TypeLayout& holed);

}  // namespace core
