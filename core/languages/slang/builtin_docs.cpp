#include "core/languages/slang/builtin_docs.hpp"

#include "core/languages/hlsl/builtin_docs.hpp"

namespace core {

const BuiltinDocs& slang_builtin_docs() {
  static constexpr std::string_view text =
#include "core/languages/slang/builtin_docs.inc"
      ;
  static const BuiltinDocs docs{text, &hlsl_builtin_docs()};
  return docs;
}

}  // namespace core
