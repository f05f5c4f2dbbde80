#include <format>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

/// Vulkan, "Required Limits": maxPushConstantsSize before version 1.4.
constexpr Bytes guaranteed_bytes = 128;

void check(const ShaderFacts& shader, Findings& findings) {
  if (shader.target != Target::vulkan) return;
  const std::optional<Bytes> configured = shader.policy.push_constant_bytes;
  const Bytes limit = configured.value_or(guaranteed_bytes);
  for (const Resource& resource : shader.resources) {
    if (resource.kind != ResourceKind::push_constant || !resource.layout) continue;
    for (const MemberLayout& member : resource.layout->root->members) {
      if (!member.offset || !member.layout->size || *member.offset + *member.layout->size <= limit) continue;
      const std::string whole =
          resource.layout->size ? std::format(", and the block needs {}", *resource.layout->size) : "";
      findings.add(
          member.field->name_range ? member.field->name_range : resource.name_range,
          std::format("'{}' ends at byte {} of the push constants{}; {} {}", member.field->name,
                      *member.offset + *member.layout->size, whole,
                      configured ? "the project's limit is" : "Vulkan before 1.4 guarantees only", limit),
          configured ? Severity::error : Severity::info);
      break;
    }
  }
}

}  // namespace

Rule push_constant_overflow() {
  return {
      .name = "push-constant-overflow",
      .severity = Severity::info,
      .what =
          "Finds the first push constant that ends past Vulkan's guaranteed 128 bytes. Past the project's own "
          "`limits.pushConstantBytes` it is an error.",
      .why = "The pipeline may be created on your GPU and fail on another.",
      .instead =
          "Move data that rarely changes into a uniform buffer, or set the limit to what your devices have.",
      .check = check,
  };
}

}  // namespace core::rules
