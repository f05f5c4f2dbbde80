#include "core/backends/slang/hlsl_prelude.hpp"

#include <fmt/format.h>
#include <array>

namespace core {
namespace {

/// These let Slang generate code whose use is the original's. No slot is taken from Slang, which rejects some
/// registers and makes no SPIR-V for a texture buffer or a counter. An increment of the buffer marks the last.
/// It also rejects a struct in which only some members have a `vk::location`, as one with a `vk::builtin` is.
constexpr std::string_view stand_ins_for_use = R"slang(
#define register(...) ANY_SLOT
#define location(...) location_(__VA_ARGS__)
#define tbuffer cbuffer
#define TextureBuffer ConstantBuffer
#define __COUNTED(Buffer) \
  extension<T, L : IBufferDataLayout> Buffer<T, L> { \
    [ForceInline] uint IncrementCounter_() { \
      return spirv_asm { result:$$uint = OpAtomicIIncrement &this[0] Device None }; \
    } \
    [ForceInline] uint DecrementCounter_() { return IncrementCounter_(); } \
  }
__COUNTED(RWStructuredBuffer)
__COUNTED(RasterizerOrderedStructuredBuffer)
#define IncrementCounter IncrementCounter_
#define DecrementCounter DecrementCounter_
)slang";

}  // namespace

const std::string& hlsl_prelude() {
  static const std::string prelude = [] {
    // These stand-ins have the wrong sizes and signs, which is harmless: no layout is taken from Slang for
    // HLSL.
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> stand_ins{{
        {"min16float", "half"},
        {"min10float", "half"},
        {"min16int", "int16_t"},
        {"min12int", "int16_t"},
        {"min16uint", "uint16_t"},
        {"dword", "uint"},
    }};
    std::string text = "#define unsigned\n#undef __SLANG__\n#undef __SLANG_COMPILER__\n#undef __HLSL__\n";
    text += "typealias sampler = SamplerState;\n";
    // Keywords of Slang's that are free to be names in HLSL.
    for (const std::string_view word : {"defer", "no_diff", "try", "throw", "expand", "each", "none"})
      text += fmt::format("#define {0} {0}_\n", word);
    for (const auto& [missing, known] : stand_ins) {
      text += fmt::format("#define {} {}\n", missing, known);
      for (int rows = 1; rows <= 4; ++rows) {
        text += fmt::format("#define {0}{2} {1}{2}\n", missing, known, rows);
        for (int columns = 1; columns <= 4; ++columns) {
          text += fmt::format("#define {0}{2}x{3} {1}{2}x{3}\n", missing, known, rows, columns);
        }
      }
    }
    return text + fmt::format("#ifndef {}\n{}#endif\n", as_written_macro, stand_ins_for_use);
  }();
  return prelude;
}

std::vector<Define> thin_matrix_stand_ins() {
  std::vector<Define> defines;
  for (const std::string_view scalar : {"float", "half", "double", "int", "uint", "bool"}) {
    for (int length = 1; length <= 4; ++length) {
      const int wide = std::max(length, 2);
      defines.push_back({fmt::format("{}1x{}", scalar, length), fmt::format("{}2x{}", scalar, wide)});
      if (length > 1)
        defines.push_back({fmt::format("{}{}x1", scalar, length), fmt::format("{}{}x2", scalar, wide)});
    }
  }
  return defines;
}

}  // namespace core
