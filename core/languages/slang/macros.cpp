#include "core/languages/slang/macros.hpp"

namespace core {
namespace {

void predefine_slang(Macros& macros, const SourceFile& file, Tokens /*tokens*/) {
  for (const Define& define : slang_language_macros(file.path())) macros.define(define.name, define.value);
  macros.define_as_one("__SLANG_COMPILER__");
  macros.define("__HLSL_VERSION", "2018");
}

}  // namespace

std::vector<Define> slang_language_macros(const Path& path) {
  // A header has the language of the file that includes it, and an `.hlsli` is for HLSL.
  const std::string_view name = path.name();
  const bool is_hlsl = name.ends_with(".hlsl") || name.ends_with(".fx") || name.ends_with(".hlsli");
  return {{"__HLSL__", is_hlsl ? "1" : "0"}, {"__SLANG__", is_hlsl ? "0" : "1"}};
}

PreprocessorOptions slang_preprocessing(const ReadOptions& /*options*/) {
  return {.predefine = predefine_slang,
          .literals = IntegerLiterals::narrow_decimal,
          .searches_beside_open_files = false};
}

}  // namespace core
