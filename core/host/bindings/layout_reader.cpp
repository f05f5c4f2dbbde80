// The positions of members are those of vulkan_core.h and d3d12.h.
#include "core/host/bindings/layout_reader.hpp"

#include <array>

namespace core::flow {
namespace {

constexpr std::uint32_t max_elements = 1024;
constexpr std::uint32_t unbounded_range = 0xFFFF'FFFF;

std::optional<std::uint32_t> natural(const Value& value) {
  return value.integer().transform([](std::int64_t number) { return static_cast<std::uint32_t>(number); });
}

/// Reads members, and remembers whether each was a constant.
class FieldReader {
 public:
  /// `count` is one more than the greatest value that an enum has.
  std::uint32_t number(const Value& record, const Key& name, std::size_t position, std::uint32_t count = 0) {
    const std::optional<std::uint32_t> found = natural(record.field(name, position));
    if (found && (count == 0 || *found < count)) return *found;
    reject(name);
    return 0;
  }

  /// The count stands just before the pointer.
  std::vector<Value> list(const Value& record, const Key& count, const Key& elements, std::size_t position) {
    std::optional<std::vector<Value>> all =
        elements_of(record.field(elements, position + 1), record.field(count, position));
    if (!all) reject(count);
    return std::move(all).value_or(std::vector<Value>{});
  }

  /// One of a union, whose other members must not have been written.
  Value alternative(const Value& record, std::span<const std::string_view> all, std::size_t chosen) {
    for (const std::string_view other : all) {
      if (other != all[chosen] && record.members.contains(Key{other})) reject(Key{all[chosen]});
    }
    return record.field(Key{all[chosen]}, 1);
  }

  template <class T>
  [[nodiscard]] Result<T> result(T read, std::string_view what, const SourceRange& place) const {
    if (unknown_.empty()) return read;
    return fail("{} is not a known constant in the {} at {}:{}", unknown_, what, place.file->path().name(),
                place.file->line_of(place.begin));
  }

 private:
  void reject(const Key& name) {
    if (unknown_.empty()) unknown_ = name;
  }

  Key unknown_;
};

SourceRange place_of(const Value& part, const Value& handle) {
  return part.origin ? part.origin : handle.origin;
}

Result<SetLayout> set_layout_of(const Value& handle) {
  FieldReader read;
  SetLayout set{.range = handle.origin};
  for (const Value& each : read.list(handle, "bindingCount", "pBindings", 3)) {
    set.bindings.push_back({read.number(each, "binding", 0), read.number(each, "descriptorType", 1),
                            read.number(each, "descriptorCount", 2), read.number(each, "stageFlags", 3),
                            place_of(each, handle)});
  }
  return read.result(std::move(set), "set layout", handle.origin);
}

RootRange root_range(SlotClass slot_class, std::uint32_t space, std::uint32_t first, std::uint32_t count) {
  return {slot_class, space, first,
          count == unbounded_range ? std::uint64_t{1} << 32U : std::uint64_t{first} + count};
}

Visibility visibility_in(FieldReader& read, const Value& record, std::size_t position) {
  return static_cast<Visibility>(
      read.number(record, "ShaderVisibility", position, enum_names<Visibility>.size()));
}

RootParameter root_parameter(FieldReader& read, const Value& written) {
  using enum SlotClass;
  static constexpr auto parts = names("DescriptorTable", "Constants", "Descriptor");
  const std::uint32_t type = read.number(written, "ParameterType", 0, 5);
  const Value part = read.alternative(written, parts, std::min(type, 2U));
  RootParameter parameter{.kind = RootKind::table, .visibility = visibility_in(read, written, 2)};
  if (type != 0) {
    parameter.kind = type == 1 ? RootKind::constants : RootKind::descriptor;
    const std::uint32_t first = read.number(part, "ShaderRegister", 0);
    parameter.ranges = {
        root_range(std::array{b, b, t, u}.at(type - 1), read.number(part, "RegisterSpace", 1), first, 1)};
    return parameter;
  }
  for (const Value& range : read.list(part, "NumDescriptorRanges", "pDescriptorRanges", 0)) {
    const SlotClass slot_class = std::array{t, u, b, s}.at(read.number(range, "RangeType", 0, 4));
    const std::uint32_t count = read.number(range, "NumDescriptors", 1);
    const std::uint32_t first = read.number(range, "BaseShaderRegister", 2);
    parameter.ranges.push_back(root_range(slot_class, read.number(range, "RegisterSpace", 3), first, count));
  }
  return parameter;
}

void apply_root_flags(RootSignature& signature, std::uint32_t flags) {
  using enum Visibility;
  for (const auto& [stage, bit] : std::to_array<std::pair<Visibility, std::uint32_t>>({{vertex, 0x2},
                                                                                       {hull, 0x4},
                                                                                       {domain, 0x8},
                                                                                       {geometry, 0x10},
                                                                                       {pixel, 0x20},
                                                                                       {amplification, 0x100},
                                                                                       {mesh, 0x200}})) {
    if ((flags & bit) != 0) signature.denied.push_back(stage);
  }
  signature.indexes_resource_heap = (flags & 0x400U) != 0;
  signature.indexes_sampler_heap = (flags & 0x800U) != 0;
}

}  // namespace

std::optional<std::vector<Value>> elements_of(const Value& elements, const Value& count) {
  const std::optional<std::uint32_t> total = natural(count);
  if (!total || *total > max_elements) return std::nullopt;
  std::vector<Value> all;
  for (std::uint32_t at = 0; at < *total; ++at) all.push_back(elements.member(std::to_string(at)));
  return all;
}

Result<PipelineLayout> pipeline_layout_of(const Value& handle, SharedValues& shared) {
  FieldReader read;
  PipelineLayout layout{.range = handle.origin};
  for (const Value& each : read.list(handle, "setLayoutCount", "pSetLayouts", 3)) {
    const Value set_handle = shared.resolved(each);
    if (!set_handle.is(Kind::set_layout))
      return fail("set {} of the pipeline layout at {}:{} cannot be traced to one vkCreateDescriptorSetLayout",
                  layout.sets.size(), handle.origin.file->path().name(),
                  handle.origin.file->line_of(handle.origin.begin));
    Result<SetLayout> set = set_layout_of(set_handle);
    if (!set) return std::unexpected(set.error());
    layout.sets.push_back(*std::move(set));
  }
  for (const Value& each : read.list(handle, "pushConstantRangeCount", "pPushConstantRanges", 5)) {
    const std::optional<std::uint64_t> offset = natural(each.field("offset", 1));
    const std::optional<std::uint64_t> size = natural(each.field("size", 2));
    layout.push_ranges.push_back({read.number(each, "stageFlags", 0),
                                  offset && size ? std::optional{*offset + *size} : std::nullopt,
                                  place_of(each, handle)});
  }
  return read.result(std::move(layout), "pipeline layout", handle.origin);
}

Result<RootSignature> root_signature_of(const Value& handle) {
  static constexpr auto versions = names("Desc_1_0", "Desc_1_1", "Desc_1_2");
  FieldReader read;
  const bool is_versioned = handle.is(Kind::versioned_root_signature);
  const Value written =
      is_versioned ? read.alternative(handle, versions, std::max(read.number(handle, "Version", 0, 4), 1U) - 1)
                   : handle;
  RootSignature signature{.range = handle.origin};
  for (const Value& each : read.list(written, "NumParameters", "pParameters", 0)) {
    RootParameter& parameter = signature.parameters.emplace_back(root_parameter(read, each));
    parameter.text = fmt::format("root parameter {}", signature.parameters.size() - 1);
    parameter.range = place_of(each, handle);
  }
  for (const Value& each : read.list(written, "NumStaticSamplers", "pStaticSamplers", 2)) {
    const std::uint32_t first = read.number(each, "ShaderRegister", 10);
    signature.parameters.push_back(
        {.kind = RootKind::static_sampler,
         .text = "the static sampler",
         .visibility = visibility_in(read, each, 12),
         .ranges = {root_range(SlotClass::s, read.number(each, "RegisterSpace", 11), first, 1)},
         .range = place_of(each, handle)});
  }
  apply_root_flags(signature, read.number(written, "Flags", 4));
  return read.result(std::move(signature), "root signature", handle.origin);
}

}  // namespace core::flow
