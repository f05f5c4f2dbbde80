// Compares two versions of one buffer. A struct is paired with the one that the same member held before, and
// not by its name or its file, so it may be renamed or moved, and is never taken for a namesake. Offsets count
// from each struct's own start, so one that is only pushed along has not changed.
#pragma once

#include <string>
#include <vector>

#include "core/diff/changes.hpp"

namespace core {

struct ChangedStruct {
  const Type* before = nullptr;
  const Type* after = nullptr;  // no struct, for a buffer of plain values, whose one member is `element`
  LayoutChange change;
};

/// Inner structs come first. Only what is known on both sides is compared. The result points into the buffers.
std::vector<ChangedStruct> changed_structs(const BufferLayout& before, const BufferLayout& after);

/// Why some offset, size or stride in it is unknown. Empty when all are known.
std::string why_unplaced(const TypeLayout& layout);

}  // namespace core
