#include "core/rules/rule.hpp"

namespace core::rules {

Rule block_mismatch() {
  return {
      .name = "block-mismatch",
      .severity = Severity::warning,
      .what =
          "Finds a buffer that two stages of a pipeline use at one binding, with other offsets or types. "
          "Either may declare only its start. On D3D, where each stage has its own registers, the blocks must "
          "also have one name. On OpenGL it also finds a loose uniform with two types or locations, or in GLSL "
          "ES two precisions, and two uniforms at one location.",
      .why =
          "Both read the same bytes, so one of them reads the wrong ones. With such uniforms the program does "
          "not link.",
      .instead = "Declare it once, in a file that both include.",
      .check =
          [](const ShaderFacts&, Findings& findings) {
            findings.add_mismatches(MismatchKind::block, "Make the stages agree, as with a shared include");
          },
  };
}

}  // namespace core::rules
