#include "core/languages/glsl/target_evidence.hpp"

#include <algorithm>

#include "core/languages/glsl/version.hpp"
#include "core/project/file_kind.hpp"

namespace core {
namespace {

/// Only GL_ARB_bindless_texture lets a block hold a sampler or an image, and it has no SPIR-V form.
bool holds_bindless_handle(const Variable& variable, const Declarations& declarations) {
  return variable.is_block && variable.field.type->holds_resources &&
         std::ranges::any_of(declarations.sources.files, [](const auto& file) {
           return mentions(file->tokens, {"GL_ARB_bindless_texture"});
         });
}

}  // namespace

std::optional<std::string> opengl_evidence(const Declarations& declarations) {
  const std::vector<Variable>& variables = declarations.variables;
  const bool is_vulkan =
      mentions(declarations.tokens,
               {"push_constant", "constant_id", "gl_VertexIndex", "gl_InstanceIndex", "subpassInput"}) ||
      std::ranges::any_of(variables, [](const Variable& variable) { return variable.qualifiers.has("set"); });
  if (is_vulkan) return std::nullopt;

  GlslVersion version = glsl_version_of(declarations.main_tokens());
  if (version.number == 0) version = declarations.options().conventions.glsl_version.value_or(version);
  // Below 4.00 Vulkan is possible in theory, but there are no bindings to write.
  if (version.compatibility || (version.number != 0 && version.number < (version.es ? 310U : 400U))) {
    return fmt::format("it is GLSL {}", version.number);
  }
  for (const std::string_view word : {"gl_FragColor", "gl_FragData", "gl_VertexID", "gl_InstanceID",
                                      "atomic_uint", "subroutine", "bindless_sampler", "bindless_image"}) {
    // Ray tracing stages have a gl_InstanceID on Vulkan too.
    const bool is_traced = word == "gl_InstanceID" && !mentions(declarations.tokens, {"gl_Position"});
    if (!is_traced && mentions(declarations.tokens, {word})) return fmt::format("it uses {}", word);
  }
  for (const Variable& variable : variables) {
    const Qualifiers& qualifiers = variable.qualifiers;
    const Type& type = *without_arrays(variable.field.type);
    if (holds_bindless_handle(variable, declarations))
      return fmt::format("the block '{}' holds a bindless handle", type.name);
    if (variable.is_block || type.kind == TypeKind::unknown || variable.field.name.starts_with("gl_")) continue;
    if (qualifiers.has("uniform") && type.holds_data)
      return fmt::format("the uniform '{}' is in no block", variable.field.name);
    if (!qualifiers.last_of({"in", "out", "attribute", "varying"}).empty() && !qualifiers.has("location")) {
      return fmt::format("'{}' has no location", variable.field.name);
    }
  }
  return std::nullopt;
}

}  // namespace core
