#include "core/backends/glslang/opengl_gaps.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"

namespace core {
namespace {

bool is_glslang_error(const CompilerMessage& message) { return message.kind == ProblemKind::error; }

/// glslang's log has no codes.
bool names_missing_feature(const CompilerMessage& message) {
  return message.text.contains("feature not yet implemented") ||
         message.text.contains("extension not supported");
}

/// An extension can add built-in variables, functions and qualifiers, and names that end as its vendor's do.
bool may_be_about_extension(const CompilerMessage& error, const CompilerMessage& missing) {
  const std::size_t name = missing.text.find("GL_");
  if (name == std::string::npos) return true;
  const std::string_view vendor = split(std::string_view{missing.text}.substr(name), '_').at(1);
  return error.subject.starts_with("gl_") || error.subject.ends_with(vendor) ||
         error.text.contains("no matching overloaded function") || error.text.contains("layout identifier");
}

}  // namespace

const TBuiltInResource& generous_limits() {
  static const TBuiltInResource generous = [] {
    TBuiltInResource all = *GetDefaultResources();
    // Those that glslang holds a shader against, or sizes a built-in array by.
    for (int* limit : {&all.maxAtomicCounterBindings,
                       &all.maxAtomicCounterBufferSize,
                       &all.maxClipDistances,
                       &all.maxClipPlanes,
                       &all.maxCombinedClipAndCullDistances,
                       &all.maxCombinedTextureImageUnits,
                       &all.maxComputeWorkGroupSizeX,
                       &all.maxComputeWorkGroupSizeY,
                       &all.maxComputeWorkGroupSizeZ,
                       &all.maxCullDistances,
                       &all.maxDrawBuffers,
                       &all.maxDualSourceDrawBuffersEXT,
                       &all.maxGeometryOutputVertices,
                       &all.maxImageUnits,
                       &all.maxLights,
                       &all.maxMeshOutputPrimitivesEXT,
                       &all.maxMeshOutputPrimitivesNV,
                       &all.maxMeshOutputVerticesEXT,
                       &all.maxMeshOutputVerticesNV,
                       &all.maxMeshWorkGroupSizeX_EXT,
                       &all.maxMeshWorkGroupSizeY_EXT,
                       &all.maxMeshWorkGroupSizeZ_EXT,
                       &all.maxMeshWorkGroupSizeX_NV,
                       &all.maxMeshWorkGroupSizeY_NV,
                       &all.maxMeshWorkGroupSizeZ_NV,
                       &all.maxTaskWorkGroupSizeX_EXT,
                       &all.maxTaskWorkGroupSizeY_EXT,
                       &all.maxTaskWorkGroupSizeZ_EXT,
                       &all.maxTaskWorkGroupSizeX_NV,
                       &all.maxTaskWorkGroupSizeY_NV,
                       &all.maxTaskWorkGroupSizeZ_NV,
                       &all.maxMeshViewCountEXT,
                       &all.maxMeshViewCountNV,
                       &all.maxPatchVertices,
                       &all.maxProgramTexelOffset,
                       &all.maxSamples,
                       &all.maxTextureCoords,
                       &all.maxTextureUnits,
                       &all.maxTransformFeedbackBuffers,
                       &all.maxTransformFeedbackInterleavedComponents,
                       &all.maxVertexAttribs,
                       &all.maxViewports})
      *limit = std::max(*limit * 8, 128);
    all.minProgramTexelOffset = -all.maxProgramTexelOffset - 1;
    return all;
  }();
  return generous;
}

void excuse_limits(std::vector<CompilerMessage>& messages,
                   const std::vector<CompilerMessage>& with_generous_limits) {
  for (CompilerMessage& message : messages) {
    if (!is_glslang_error(message)) continue;
    // Only the first error of a line is kept, so one about a limit may have hidden another.
    const auto repeated = std::ranges::find_if(with_generous_limits, [&message](const CompilerMessage& other) {
      return is_glslang_error(other) && other.line == message.line && other.path == message.path;
    });
    if (repeated != with_generous_limits.end()) {
      message = *repeated;
    } else {
      message.kind = ProblemKind::checks_limited;
      message.text =
          fmt::format("this passes a limit that differs between devices, so check yours: {}", message.text);
    }
  }
  // Errors of linking have no line, and a shader that passed a limit was not linked.
  for (const CompilerMessage& other : with_generous_limits) {
    if (is_glslang_error(other) && other.line == 0 &&
        !std::ranges::contains(messages, other.text, &CompilerMessage::text))
      messages.push_back(other);
  }
}

void excuse_missing_features(std::vector<CompilerMessage>& messages) {
  const auto missing = std::ranges::find_if(messages, names_missing_feature);
  const auto error = std::find_if(missing, messages.end(), is_glslang_error);
  // An extension that is only enabled is a warning, and the code may never need it.
  if (error == messages.end() || (error != missing && !may_be_about_extension(*error, *missing))) return;
  missing->kind = ProblemKind::checks_limited;
  missing->text = fmt::format(
      "compile errors are not checked from here on: glslang lacks what OpenGL's drivers may have ({}). Check "
      "the rest with a driver",
      missing->text);
  messages.erase(missing + 1, messages.end());
}

}  // namespace core
