#include "core/compilers/hlsl_prelude.hpp"

#include <fmt/format.h>
#include <array>

namespace core {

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
    return text;
  }();
  return prelude;
}

}  // namespace core
