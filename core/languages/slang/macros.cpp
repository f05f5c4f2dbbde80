#include "core/languages/slang/macros.hpp"

namespace core {
namespace {

void predefine_slang(Macros& macros, const SourceFile& file, Tokens /*tokens*/) {
  for (const Define& define : slang_language_macros(file.path())) macros.define(define.name, define.value);
  macros.define_as_one("__SLANG_COMPILER__");
  macros.define("__HLSL_VERSION", "2018");
}

}  // namespace

std::vector<Define> slang_language_macros(std::string_view path) {
  // A header has the language of the file that includes it, and an `.hlsli` is for HLSL.
  const bool is_hlsl = path.ends_with(".hlsl") || path.ends_with(".fx") || path.ends_with(".hlsli");
  return {{"__HLSL__", is_hlsl ? "1" : "0"}, {"__SLANG__", is_hlsl ? "0" : "1"}};
}

PreprocessorOptions slang_preprocessing(const ReadOptions& /*options*/) {
  return {.predefine = predefine_slang, .searches_beside_open_files = false};
}

}  // namespace core
