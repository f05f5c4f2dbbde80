#include "core/backends/clang/stand_ins.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/backends/clang/stand_in_texts.hpp"
#include "core/base/path.hpp"
#include "core/base/text.hpp"

namespace core::clang {
namespace {

constexpr std::string_view c_headers =
    "assert.h ctype.h errno.h float.h inttypes.h limits.h malloc.h math.h stdarg.h stdbool.h stddef.h stdint.h "
    "stdio.h stdlib.h string.h time.h wchar.h";

constexpr std::string_view cheap_cpp_headers =
    "array bit cassert cctype cerrno cfloat cinttypes climits compare concepts cstdarg cstddef cstdint cstdio "
    "cstdlib cstring ctime cwchar cwctype initializer_list limits new type_traits utility version";

constexpr std::string_view expensive_cpp_headers =
    "algorithm any atomic barrier bitset charconv chrono cmath codecvt complex condition_variable coroutine "
    "deque exception execution expected filesystem format forward_list fstream functional future iomanip ios "
    "iosfwd iostream istream iterator latch list locale map memory memory_resource mutex numbers numeric "
    "optional ostream print queue random ranges ratio regex semaphore set shared_mutex source_location span "
    "sstream stack stdexcept stop_token streambuf string string_view system_error thread tuple typeindex "
    "typeinfo unordered_map unordered_set valarray variant vector";

bool is_listed(std::string_view header, std::string_view list) {
  return std::ranges::contains(split(list, ' '), header);
}

std::string annotation_macros() {
  std::string text;
  for (const std::string_view ending : {"", "opt_", "z_", "opt_z_"}) {
    for (const std::string_view name : split(stand_in_texts::plain_annotations, ' '))
      text += fmt::format("#define {}{}\n", name, ending);
    for (const std::string_view name : split(stand_in_texts::annotations_with_arguments, ' '))
      text += fmt::format("#define {}{}(...)\n", name, ending);
  }
  return text;
}

}  // namespace

std::optional<StandIn> stand_in_for(std::string_view header) {
  using enum StandIn;
  if (is_listed(header, c_headers)) return c_library;
  if (is_listed(header, cheap_cpp_headers) || is_listed(header, expensive_cpp_headers)) return cpp_library;
  const std::string path = lowercase(header);
  const std::string_view name = last_name_in(path);
  if ((path.starts_with("glm/") || path.contains("/glm/")) && path.ends_with(".hpp")) return glm;
  if (is_listed(name, "directxmath.h directxpackedvector.h directxcolors.h directxcollision.h"))
    return directx_math;
  if (is_listed(path, "windows.h windef.h minwindef.h basetsd.h d3d11.h d3d11_1.h d3d11_4.h d3d12.h"))
    return windows;
  if (path == "sal.h") return sal;
  if (is_listed(name, "vulkan.h vulkan_core.h vulkan.hpp vulkan_raii.hpp volk.h")) return vulkan;
  if (is_listed(path, "glad/glad.h glad/gl.h gl/glew.h gl/gl.h gl/gl3w.h gles3/gl3.h")) return opengl;
  if (is_listed(name, "sdl.h sdl_gpu.h sdl_stdinc.h")) return sdl;
  return std::nullopt;
}

std::string stand_in_text(StandIn stand_in) {
  const std::string annotations = stand_in == StandIn::sal ? annotation_macros() : "";
  using namespace stand_in_texts;
  const auto texts = names(glm, directx_math, windows, std::string_view{annotations}, vulkan, opengl, sdl,
                           cpp_library, c_library);
  return fmt::format("#pragma once\n{}", texts.at(std::to_underlying(stand_in)));
}

std::vector<std::string_view> standard_headers() {
  std::vector<std::string_view> all{"sal.h"};
  for (const std::string_view list : {c_headers, cheap_cpp_headers, expensive_cpp_headers})
    all.append_range(split(list, ' '));
  return all;
}

std::vector<std::string_view> expensive_headers() {
  std::vector<std::string_view> all = split(expensive_cpp_headers, ' ');
  all.append_range(names("intrin.h", "immintrin.h", "x86intrin.h"));
  return all;
}

std::string_view expensive_header_text() {
  return R"(#pragma once
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <version>
)";
}

}  // namespace core::clang
