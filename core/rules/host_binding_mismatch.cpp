#include "core/rules/rule.hpp"

namespace core::rules {

Rule host_binding_mismatch() {
  return {
      .name = "host-binding-mismatch",
      .severity = Severity::warning,
      .what =
          "Finds a slot or push constants that an entry point uses and that the host program's pipeline layout "
          "or root signature lacks, or has with another descriptor type, too small a count or for other "
          "stages. "
          "For SDL's GPU API it finds a resource in the wrong space or order. It is silent where any part of "
          "the "
          "layout is not a constant, and `shadelens inspect` then says why.",
      .why =
          "The pipeline is refused, or the shader reads a descriptor that nothing wrote. No compiler sees both "
          "sides, and a validation layer tells only when that pipeline is created.",
      .instead = "Give the resource the slot that the host has for it, or add it to the host's layout.",
      .check =
          [](const ShaderFacts&, Findings& findings) {
            findings.add_mismatches(MismatchKind::host_binding, "Make the shader and the host agree");
          },
  };
}

}  // namespace core::rules
