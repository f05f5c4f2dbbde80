// The few parts of libclang's C interface that we call. The library is optional, so it is loaded at run time.
// The types and numbers are its binary interface, which never changes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/clang_installation.hpp"

namespace core::clang {

using Handle = void*;  // an index, a translation unit, a file or a diagnostic

struct String {
  const void* data;
  unsigned flags;
};

// NOLINTBEGIN(performance-enum-size): the library decides their size
enum class CursorKind : int {
  structure = 2,
  union_type = 3,
  class_type = 4,
  enumeration = 5,
  field = 6,
  enumerator = 7,
  function = 8,
  variable = 9,
  type_definition = 20,
  method = 21,
  name_space = 22,
  constructor = 24,
  destructor = 25,
  conversion = 26,
  function_template = 30,
  class_template = 31,
  partial_specialization = 32,
  type_alias = 36,
  type_reference = 43,
  base = 44,
  template_reference = 45,
  name_reference = 101,
  size_of = 136,
  block = 202,
  macro_definition = 501,
  inclusion = 503,
  alias_template = 601,
};

enum class TypeKind : int {
  boolean = 3,
  first_integer = 4,
  last_integer = 20,
  float32 = 21,
  float64 = 22,
  long_double = 23,
  half = 31,
  float16 = 32,
  bfloat16 = 39,
  pointer = 101,
  reference = 103,
  record = 105,
  enumeration = 106,
  array = 112,
  vector = 113,
  unsized_array = 114,
  extended_vector = 176,
};

enum class Visit : int { stop, next, descend };
// NOLINTEND(performance-enum-size)

struct UnsavedFile {
  const char* name;
  const char* text;
  unsigned long size;
};

struct Cursor {
  CursorKind kind;
  int extra;
  std::array<const void*, 3> data;
};

struct Type {
  TypeKind kind;
  std::array<void*, 2> data;
};

struct Location {
  std::array<const void*, 2> data;
  unsigned position;
};

struct Range {
  std::array<const void*, 2> data;
  unsigned begin;
  unsigned end;
};

/// Where the user sees something: for what a macro made, at the macro's name.
struct Place {
  Handle file = nullptr;
  unsigned line = 0;
  unsigned offset = 0;
};

struct RangeList {
  unsigned count;
  Range* ranges;
};

using MemberVisitor = Visit (*)(Cursor, void*);

struct Library {
  ClangInstallation installation;

  const char* (*text_of)(String);
  void (*dispose_string)(String);
  Handle (*create_index)(int, int);
  int (*parse)(Handle, const char*, const char* const*, int, UnsavedFile*, unsigned, unsigned, Handle*);
  void (*dispose_unit)(Handle);
  Cursor (*cursor_of_unit)(Handle);
  void (*visit_inclusions)(Handle, void (*)(Handle, Location*, unsigned, void*), void*);
  String (*name_of_file)(Handle);
  const char* (*contents_of_file)(Handle, Handle, std::size_t*);
  RangeList* (*skipped_ranges)(Handle, Handle);
  void (*dispose_ranges)(RangeList*);
  unsigned (*count_diagnostics)(Handle);
  Handle (*diagnostic)(Handle, unsigned);
  int (*severity_of)(Handle);
  String (*message_of)(Handle);
  Location (*location_of_diagnostic)(Handle);
  void (*expansion_of)(Location, Handle*, unsigned*, unsigned*, unsigned*);
  int (*is_in_system_header)(Location);
  Location (*start_of)(Range);
  Location (*end_of)(Range);
  unsigned (*visit_children)(Cursor, Visit (*)(Cursor, Cursor, void*), void*);
  String (*name_of)(Cursor);
  Location (*location_of)(Cursor);
  Range (*extent_of)(Cursor);
  Cursor (*parent_of)(Cursor);
  Cursor (*referenced_by)(Cursor);
  unsigned (*is_definition)(Cursor);
  unsigned (*is_invalid)(Cursor);
  unsigned (*is_bit_field)(Cursor);
  int (*bit_width_of)(Cursor);
  long long (*bit_offset_of_field)(Cursor);
  Type (*type_of)(Cursor);
  Type (*canonical)(Type);
  String (*name_of_type)(Type);
  Cursor (*declaration_of)(Type);
  Type (*element_of)(Type);
  long long (*length_of)(Type);
  long long (*size_of)(Type);
  unsigned (*visit_fields)(Type, MemberVisitor, void*);
  // Null in older releases.
  unsigned (*visit_bases)(Type, MemberVisitor, void*);
  long long (*bit_offset_of_base)(Cursor, Cursor);

  /// Disposes of `string`.
  [[nodiscard]] std::string take(String string) const;
  [[nodiscard]] Place place_of(Location location) const;
  [[nodiscard]] std::vector<Cursor> children_of(Cursor parent) const;
  [[nodiscard]] std::vector<Cursor> fields_of(Type record) const;
  [[nodiscard]] std::vector<Cursor> bases_of(Type record) const;
};

Result<Library> bind_library(ClangInstallation installation);

constexpr bool is_record(CursorKind kind) {
  return kind == CursorKind::structure || kind == CursorKind::union_type || kind == CursorKind::class_type;
}

constexpr bool is_function(CursorKind kind) {
  using enum CursorKind;
  return kind == function || kind == method || kind == constructor || kind == destructor ||
         kind == conversion || kind == function_template;
}

}  // namespace core::clang
