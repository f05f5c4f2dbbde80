#include <fmt/format.h>

#include "core/bindings/root_signatures.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

struct Room {
  std::string_view name;
  Bytes bytes = 0;
  std::string_view origin;
  Severity severity = Severity::error;
};

/// Says whether it reported a member.
bool check_fit(const Resource& resource, const Room& room, Findings& findings) {
  for (const MemberLayout& member : resource.layout->root->members) {
    if (!member.offset || !member.layout->size || *member.offset + *member.layout->size <= room.bytes) continue;
    const std::string whole =
        resource.layout->size ? fmt::format(", and the block needs {}", *resource.layout->size) : "";
    findings.add(member.field->name_range ? member.field->name_range : resource.name_range,
                 fmt::format("'{}' ends at byte {} of the {}{}; {} {}. Move some members into a buffer",
                             member.field->name, *member.offset + *member.layout->size, room.name, whole,
                             room.origin, room.bytes),
                 room.severity);
    return true;
  }
  return false;
}

std::optional<Room> room_for_push_constants(const ShaderFacts& shader) {
  const std::optional<Limit>& guaranteed = shader.target_traits().limits.push_constants;
  if (!guaranteed) return std::nullopt;
  if (const std::optional<Bytes> configured = shader.policy.push_constant_bytes)
    return Room{"push constants", *configured, "the project's limit is"};
  return Room{"push constants", guaranteed->bytes, guaranteed->origin, Severity::info};
}

void check_push_constant_overflow(const ShaderFacts& shader, Findings& findings) {
  const std::optional<Room> pushed = room_for_push_constants(shader);
  for (const Resource& resource : shader.resources) {
    if (!resource.layout) continue;
    if (pushed && resource.kind == ResourceKind::push_constant) check_fit(resource, *pushed, findings);
    for (const auto& [use, parameter] : root_bindings(shader, resource)) {
      if (parameter != nullptr && parameter->kind == RootKind::constants && use->resources &&
          check_fit(resource, {"root constants", parameter->bytes(), "the root signature gives"}, findings))
        findings.relate({parameter->range, fmt::format("{} has {} values", parameter->text, parameter->cost)});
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
          "`limits.pushConstantBytes`, or past the root constants that its buffer is bound as, it is an error.",
      .why =
          "The pipeline may be created on your GPU and fail on another. DXC accepts a buffer that is larger "
          "than its root constants, and the rest of it is undefined.",
      .instead =
          "Move data that rarely changes into a uniform buffer, add root constants, or set the limit to what "
          "your devices have.",
      .check = check_push_constant_overflow,
  };
}

}  // namespace core::rules
