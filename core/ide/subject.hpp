// What the name under the cursor is, in terms of bytes and slots.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/layout/struct_uses.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// An index that is not a constant, and the bytes that each step of it moves.
struct VariableIndex {
  std::string text;
  Bytes stride = 0;
};

/// A member, reached from the start of a buffer or of a struct.
struct MemberPlace {
  StructUse origin;
  std::string path;  // `lights[2].colour`
  const MemberLayout* member = nullptr;
  std::string owner;                // the struct that has the member
  std::optional<Bytes> offset = 0;  // from `origin`, with each variable index at 0
  std::vector<VariableIndex> indices;
  std::string why_unknown;
};

/// It points into the facts that it was made from.
struct Subject {
  SourceRange range;
  std::vector<const Resource*> resources;
  std::vector<StructUse> structs;
  std::vector<MemberPlace> members;
  std::vector<const TracedAccess*>
      accesses;          // on the line, for a call that makes one or a local that is a resource
  TypeRef loose_struct;  // one that no buffer holds, when the name is its own or a member's

  [[nodiscard]] bool empty() const {
    return resources.empty() && structs.empty() && members.empty() && accesses.empty() && !loose_struct;
  }
};

/// Works on a declaration and on a use. Empty when the name does not resolve, or says nothing of bytes or
/// slots.
Subject subject_at(const ShaderFacts& facts, const Declarations& declarations, SourceOffset cursor);

}  // namespace core
