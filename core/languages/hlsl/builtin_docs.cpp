#include "core/languages/hlsl/builtin_docs.hpp"

namespace core {

const BuiltinDocs& hlsl_builtin_docs() {
  static constexpr std::string_view text =
#include "core/languages/hlsl/builtin_docs.inc"
      ;
  static const BuiltinDocs docs{text};
  return docs;
}

}  // namespace core
