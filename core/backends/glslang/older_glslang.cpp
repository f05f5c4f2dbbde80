#include "core/backends/glslang/older_glslang.hpp"

#include <fmt/format.h>
#include <glslang/build_info.h>
#include <algorithm>

#include "core/base/text.hpp"

namespace core {

static bool names_newer_extension(const CompilerMessage& message) {
  constexpr std::string_view sign = "extension not supported: GL_";
  const std::size_t at = message.text.find(sign);
  if (at == std::string::npos) return false;
  const std::string_view rest = std::string_view{message.text}.substr(at + sign.size());
  return is_one_of(rest.substr(0, rest.find_first_of(" .,")), {"ARB_conservative_depth",
                                                               "ARM_tensors",
                                                               "ARM_tensors_bfloat16",
                                                               "ARM_tensors_float_e4m3",
                                                               "ARM_tensors_float_e5m2",
                                                               "EXT_abort",
                                                               "EXT_bfloat16",
                                                               "EXT_conservative_depth",
                                                               "EXT_cooperative_matrix_maintenance1",
                                                               "EXT_descriptor_heap",
                                                               "EXT_float_e2m1",
                                                               "EXT_float_e2m3",
                                                               "EXT_float_e3m2",
                                                               "EXT_float_e4m3",
                                                               "EXT_float_e5m2",
                                                               "EXT_float_mxint8",
                                                               "EXT_float_ue8m0",
                                                               "EXT_function_control_attributes",
                                                               "EXT_long_vector",
                                                               "EXT_opacity_micromap_ray_query_mode",
                                                               "EXT_optional_input_attachment_index",
                                                               "EXT_shader_64bit_indexing",
                                                               "EXT_shader_invocation_reorder",
                                                               "EXT_split_barrier",
                                                               "EXT_structured_descriptor_heap",
                                                               "EXT_uniform_buffer_unsized_array",
                                                               "KHR_compute_shader_derivatives",
                                                               "NV_cooperative_matrix_decode_vector",
                                                               "NV_desktop_lowp_mediump",
                                                               "NV_explicit_typecast",
                                                               "NV_gpu_shader5",
                                                               "NV_push_constant_bank",
                                                               "QCOM_cooperative_matrix_conversion",
                                                               "QCOM_image_processing3",
                                                               "QCOM_multiple_wait_queues",
                                                               "QCOM_tile_shading"});
}

void excuse_newer_features(std::vector<CompilerMessage>& messages, const GlslangOptions& options) {
  if (GLSLANG_VERSION_MAJOR >= 16) return;
  const auto newer = std::ranges::find_if(messages, [&options](const CompilerMessage& message) {
    const bool passes_limit =
        message.text.contains("set is too large") || message.text.ends_with("binding is too large");
    return names_newer_extension(message) || (options.relaxed_limits && passes_limit);
  });
  if (!std::ranges::contains(newer, messages.end(), ProblemKind::error, &CompilerMessage::kind)) {
    // The code does not need what it enables.
    std::erase_if(messages, names_newer_extension);
    return;
  }
  newer->kind = ProblemKind::checks_limited;
  newer->text = fmt::format(
      "compile errors are not checked from here on: this needs glslang 16, and shadelens has 15 on this system "
      "({}). Rely on your build for the rest",
      newer->text);
  messages.erase(newer + 1, messages.end());
}

}  // namespace core
