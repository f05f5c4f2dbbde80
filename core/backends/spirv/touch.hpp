#pragma once

#include "core/backends/spirv/expressions.hpp"
#include "core/model/usage.hpp"

namespace core::spirv {

/// An operation using a pointer or a handle that may lead to resources.
struct Touch {
  const Operation* operation = nullptr;
  Id function = 0;
  Id operand = 0;
  ValueId value = ValueId::unknown;  // of the operand
  AccessMode mode = AccessMode::read;
  std::vector<Id> settled;          // sorted: the sources that branches on the way may have kept from varying
  const Operation* call = nullptr;  // that stands for it, when it has no line of its own
};

/// One for each resource that it may reach.
std::vector<Access> accesses_of(const Program& program, const Values& values, const Touch& touch);

}  // namespace core::spirv
