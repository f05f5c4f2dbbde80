#include "core/languages/varyings.hpp"

namespace core {
namespace {

/// How many locations a value takes. Empty when its size is unknown.
std::optional<std::uint64_t> locations_of(const Type& type, Majorness matrices) {
  if (type.kind == TypeKind::array) {
    const std::optional<std::uint64_t> each = locations_of(*type.element, matrices);
    return each && type.length > 0 && !type.is_specialized ? std::optional{*each * *type.length} : std::nullopt;
  }
  if (type.kind == TypeKind::unknown) return std::nullopt;
  if (type.kind == TypeKind::structure) {
    std::uint64_t total = 0;
    for (const Field& field : type.fields) {
      const std::optional<std::uint64_t> count = locations_of(*field.type, matrices);
      if (!count) return std::nullopt;
      total += *count;
    }
    return total;
  }
  // Vulkan, "Location Assignment": a location holds 16 bytes.
  const bool by_rows = type.kind == TypeKind::matrix && matrices == Majorness::row;
  const bool is_wide = type.scalar >= Scalar::int64 && (by_rows ? type.columns : type.rows) > 2;
  return std::uint64_t{by_rows ? type.rows : type.columns} * (is_wide ? 2 : 1);
}

}  // namespace

bool has_varyings(std::optional<Stage> stage) {
  return stage && (stage <= Stage::fragment || stage == Stage::mesh);
}

const Linkage& linkage_in(const Field& field) {
  static const Linkage nothing;
  return field.linkage ? *field.linkage : nothing;
}

void VaryingList::enter(const Field& field, const Type& type) {
  const Linkage& linkage = linkage_in(field);
  if (linkage.states_location) next_ = linkage.location;
  is_whole_ &= type.doubt.empty() && field.doubt.empty() && linkage.component;
}

Varying& VaryingList::add_leaf(const Field& field, const TypeRef& type, bool takes_location) {
  const std::optional<std::uint64_t> count = locations_of(*type, matrices_);
  is_whole_ &= count.has_value();
  Varying& varying = all_.emplace_back(Varying{.name = field.name,
                                               .type = type,
                                               .range = field.name_range,
                                               .location = takes_location ? next_ : std::nullopt,
                                               .location_count = count.value_or(1),
                                               .component = linkage_in(field).component.value_or(0),
                                               .interpolation = linkage_in(field).interpolation});
  if (takes_location && next_) *next_ += static_cast<std::uint32_t>(varying.location_count);
  return varying;
}

std::optional<std::vector<Varying>> VaryingList::finish() && {
  return is_whole_ ? std::optional{std::move(all_)} : std::nullopt;
}

}  // namespace core
