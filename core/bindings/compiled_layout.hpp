// Joins what a compiler says about a buffer with what the reader found, by name.
#pragma once

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// The compiler's type, with the ranges and explicit offsets of `written`, which may be null.
/// With `keeps_doubts`, members that follow one that the reader could not read stay unknown.
TypeRef type_from_compiler(const CompiledType& compiled, const TypeRef& written,
                           const Declarations& declarations, bool keeps_doubts);

enum class Agreement : std::uint8_t { same, fills_gaps, contradicts };

Agreement compare(const TypeLayout& ours, const CompiledType& theirs);

/// `ours`, laid out from type_from_compiler(theirs), with the compiler's numbers wherever they differ.
LayoutRef with_compiler_numbers(const LayoutRef& ours, const CompiledType& theirs, bool is_block);

}  // namespace core
