#include <fmt/format.h>
#include <algorithm>

#include "core/bindings/dxc_errors.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

struct BufferLimit {
  Bytes bytes = 0;
  std::string_view origin;
  bool is_hard = false;  // else some devices have more
};

std::optional<BufferLimit> buffer_limit_of(const ShaderFacts& shader) {
  const TargetLimits& limits = shader.target_traits().limits;
  const std::optional<Limit>& own = limits.uniform_buffer;
  const std::optional<Bytes> configured = shader.policy.uniform_buffer_bytes;
  if (configured && !(own && limits.are_hard && own->bytes <= configured))
    return BufferLimit{*configured, "the project's limit is", true};
  if (!own) return std::nullopt;
  return BufferLimit{own->bytes, own->origin, limits.are_hard && !shader.is_doubtful_target};
}

void check_buffer_overflow(const ShaderFacts& shader, Findings& findings) {
  const std::optional<BufferLimit> limit = buffer_limit_of(shader);
  if (!limit) return;
  const auto ends_past = [&limit](const MemberLayout& member) {
    return member.offset && member.layout->size && *member.offset + *member.layout->size > limit->bytes;
  };
  for (std::size_t index = 0; index < shader.resources.size(); ++index) {
    const Resource& buffer = shader.resources[index];
    const bool is_uniform =
        buffer.kind == ResourceKind::uniform_buffer || buffer.kind == ResourceKind::parameter_block;
    if (!is_uniform || !buffer.layout || buffer.used == false) continue;
    const auto member = std::ranges::find_if(buffer.layout->root->members, ends_past);
    if (member == buffer.layout->root->members.end()) continue;

    std::vector<DxcError> refusals;
    for (const EntryUse& use : shader.uses) {
      if (!use.resources || !std::ranges::contains(*use.resources, index)) continue;
      DxcError refusal{DxcFault::buffer_size, use.name, {buffer.name}};
      if (use.proves(index) || was_refused_for(refusal, shader.problems))
        refusals.push_back(std::move(refusal));
    }
    const auto keeps_it = [index](const EntryUse& use) { return use.certainly_uses(index); };
    const bool is_used =
        !refusals.empty() || (buffer.used == true && std::ranges::any_of(shader.uses, keeps_it));
    findings.add(member->field->name_range ? member->field->name_range : buffer.name_range,
                 fmt::format("'{}' ends at byte {} of the uniform buffer '{}'; {} {}. Move large arrays into a "
                             "storage or structured buffer",
                             member->field->name, *member->offset + *member->layout->size, buffer.layout->name,
                             limit->origin, limit->bytes),
                 limit->is_hard && is_used ? Severity::error : Severity::info);
    for (DxcError& refusal : refusals) findings.explain(std::move(refusal));
  }
}

}  // namespace

Rule buffer_overflow() {
  return {
      .name = "buffer-overflow",
      .severity = Severity::info,
      .what =
          "Finds the first member of a uniform buffer that ends past what the target guarantees: 16,384 bytes "
          "on Vulkan and OpenGL, and 65,536 on WebGPU. Past D3D12's 65,536, or the project's own "
          "`limits.uniformBufferBytes`, it is an error once the buffer's use is proven.",
      .why = "DXC rejects it for D3D. Elsewhere the buffer may be bound on your GPU and not on another.",
      .instead =
          "Move large arrays into a storage or structured buffer, or set the limit to what your devices have.",
      .check = check_buffer_overflow,
  };
}

}  // namespace core::rules
