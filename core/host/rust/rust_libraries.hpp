// The types of Rust itself and of the usual math crates, whose source we do not read.
#pragma once

#include <cstdint>
#include <optional>

#include "core/host/common/host_answers.hpp"

namespace core::rust {

/// Those that change its alignments.
struct GlamFeatures {
  bool scalar_math = false;
  bool cuda = false;
};

struct LibraryType {
  enum class Form : std::uint8_t {
    numbers,  // `columns` vectors of `rows` components
    wrapper,  // has the layout of its argument
    pointer,  // encase writes what it points to
    list,     // encase writes its elements
    marker,   // has no bytes
  };

  Form form = Form::numbers;
  std::string scalar;         // a primitive type; empty for its first argument
  std::uint64_t rows = 1;     // 0 for its next argument
  std::uint64_t columns = 1;  // the same
  Bytes column_alignment = 1;
  Bytes alignment = 1;

  bool operator==(const LibraryType&) const = default;
};

std::optional<SizedType> primitive_type(std::string_view name);
std::optional<LibraryType> library_type(const QualifiedName& path, GlamFeatures features = {});

/// `size_of` or `align_of`, if the path is one of those, and else empty.
std::string_view measuring_function(const QualifiedName& path);
bool is_library_item(const QualifiedName& path);
bool is_known_crate(std::string_view package);

}  // namespace core::rust
