// Resources and layouts that come from what the code does, and not from a declaration.
#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// One resource for each variable that takes its descriptor from a heap.
void add_heap_resources(const Evidence& evidence, ShaderFacts& facts);

/// Gives each raw buffer the layout of the struct that is loaded from it, and repeats the buffer for each
/// further struct. It comes after slots and use, which the repeats copy.
void add_raw_layouts(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
