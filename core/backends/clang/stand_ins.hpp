// Small headers of our own, for the libraries that a bare checkout lacks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/enum_names.hpp"

namespace core::clang {

enum class StandIn : std::uint8_t {
  glm,
  directx_math,
  windows,
  sal,
  vulkan,
  opengl,
  sdl,
  cpp_library,
  c_library
};

/// For the header that an include names.
std::optional<StandIn> stand_in_for(std::string_view header);
std::string stand_in_text(StandIn stand_in);

/// Those that a stand-in may include, and so must be there though no file of the project names them.
std::vector<std::string_view> standard_headers();

/// Standard headers that take most of a parse's time, and declare nothing that a shader could read.
std::vector<std::string_view> expensive_headers();
/// What is read in place of each: the cheap headers that it would have brought along.
std::string_view expensive_header_text();

}  // namespace core::clang

template <>
inline constexpr auto core::enum_names<core::clang::StandIn> =
    names("glm", "DirectXMath", "the Windows SDK", "SAL", "Vulkan", "OpenGL", "SDL", "the C++ library",
          "the C library");
