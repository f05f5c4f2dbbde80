#include "core/languages/glsl/builtin_docs.hpp"

namespace core {

const BuiltinDocs& glsl_builtin_docs() {
  static constexpr std::string_view text =
#include "core/languages/glsl/builtin_docs.inc"
      ;
  static const BuiltinDocs docs{text};
  return docs;
}

}  // namespace core
