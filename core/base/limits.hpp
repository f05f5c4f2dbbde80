// Budgets that keep any input from hanging or crashing the process that reads it.
// docs/limits.md states them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace core::limits {

inline constexpr std::size_t file_bytes = 16U << 20U;
inline constexpr std::size_t include_depth = 64;
/// Tokens read from files and made by macros, for one shader with everything that it includes.
inline constexpr std::size_t tokens = 4'000'000;
/// Of macro arguments, expressions, namespaces, struct definitions and template instances.
inline constexpr std::size_t nesting = 128;
/// Members of one type, counting those of nested structs once for each time they appear.
inline constexpr std::size_t members = 200'000;
/// Files and folders in one walk of a project.
inline constexpr std::size_t project_files = 500'000;
/// That a matrix gives one shader.
inline constexpr std::size_t variants = 4096;
/// Offsets are 32-bit in SPIR-V and in DXIL.
inline constexpr std::uint64_t buffer_bytes = 0xFFFF'FFFF;

}  // namespace core::limits
