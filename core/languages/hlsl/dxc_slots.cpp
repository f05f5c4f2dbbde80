// The slots that DXC gives to HLSL resources that state none. It places those that state one, and then gives
// each of the others the lowest free run. On D3D only the resources that an entry point uses take part, so a
// slot is unknown when it would differ with a use that is not proven.
#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/text.hpp"
#include "core/bindings/counters.hpp"
#include "core/bindings/resources.hpp"
#include "core/languages/hlsl/hlsl_resources.hpp"

namespace core {
namespace {

enum class Presence : std::uint8_t { absent, possible, certain };

/// When DXC comes to a resource.
enum class Turn : std::uint8_t {
  stated,
  declared,        // in the order of declaration
  unordered,       // as its code generator meets them, which we cannot follow
  texture_buffer,  // in the order of declaration again
};

struct Claim {
  std::size_t resource = 0;
  Turn turn = Turn::stated;
  Presence presence = Presence::certain;
  std::optional<std::uint64_t> width;  // 0 when unbounded
};

struct Grant {
  std::optional<std::uint32_t> index;
  std::string_view why_unknown;
};

constexpr std::string_view after_unknown_slot = "an earlier slot is unknown";
constexpr std::string_view after_unproven_use =
    R"(it depends on which resources DXC keeps, which only DXC can tell here. Set "dxc" to use yours)";
constexpr std::string_view in_unknown_order = "DXC numbers these in an order of its own. State it to be sure";

/// The slots of one class in one space.
class SlotSpace {
 public:
  void take(std::optional<std::uint64_t> first, const Claim& claim) {
    if (!first || !claim.width) return lose_track(after_unknown_slot);
    (claim.presence == Presence::certain ? taken_ : maybe_taken_).emplace(*first, end_of(*first, *claim.width));
  }

  /// The lowest free run. An unbounded array needs all the slots from there on.
  Grant take_lowest(const Claim& claim) {
    if (!claim.width) lose_track(claim.turn == Turn::unordered ? in_unknown_order : after_unknown_slot);
    if (!doubt_.empty()) return {.why_unknown = doubt_};
    std::uint64_t first = 0;
    for (const auto& [begin, end] : taken_) {
      if (end_of(first, *claim.width) <= begin) break;
      first = std::max(first, end);
    }
    const auto is_in_the_way = [&](const auto& run) {
      return run.first < end_of(first, *claim.width) && first < run.second;
    };
    if (std::ranges::any_of(maybe_taken_, is_in_the_way)) lose_track(after_unproven_use);
    if (first >= no_end) lose_track(after_unknown_slot);
    if (!doubt_.empty()) return {.why_unknown = doubt_};
    take(first, claim);
    return {static_cast<std::uint32_t>(first)};
  }

 private:
  static constexpr std::uint64_t no_end = std::uint64_t{1} << 32U;
  static std::uint64_t end_of(std::uint64_t first, std::uint64_t width) {
    return width == 0 ? no_end : first + width;
  }
  void lose_track(std::string_view why) {
    if (doubt_.empty()) doubt_ = why;
  }

  std::multimap<std::uint64_t, std::uint64_t> taken_;
  std::multimap<std::uint64_t, std::uint64_t> maybe_taken_;
  std::string_view doubt_;
};

std::pair<SlotClass, std::uint32_t> space_of(const Resource& resource) {
  return {*resource.slot.slot_class, resource.slot.space.value_or(0)};
}

/// By resource, for the automatic ones that are not absent.
std::map<std::size_t, Grant> allocate_slots(const std::vector<Resource>& resources, std::vector<Claim> claims) {
  std::erase_if(claims, [](const Claim& claim) { return claim.presence == Presence::absent; });
  std::ranges::stable_sort(claims, {}, &Claim::turn);
  std::map<std::pair<SlotClass, std::uint32_t>, SlotSpace> spaces;
  std::map<std::pair<SlotClass, std::uint32_t>, std::vector<std::size_t>> unordered;
  std::map<std::size_t, Grant> grants;
  for (const Claim& claim : claims) {
    const Resource& resource = resources[claim.resource];
    SlotSpace& space = spaces[space_of(resource)];
    if (claim.turn == Turn::stated) {
      space.take(resource.slot.index, claim);
    } else {
      grants[claim.resource] = space.take_lowest(claim);
    }
    if (claim.turn == Turn::unordered) unordered[space_of(resource)].push_back(claim.resource);
  }
  for (const std::vector<std::size_t>& group : unordered | std::views::values) {
    if (group.size() == 1) continue;
    for (const std::size_t resource : group) grants[resource] = {.why_unknown = in_unknown_order};
  }
  return grants;
}

bool is_counter_on_demand(const Resource& resource) {
  return resource.kind == ResourceKind::counter && is_counted_on_demand(resource.type_name);
}

/// Every declared resource counts on Vulkan, used or not.
class VulkanBinder {
 public:
  VulkanBinder(const Declarations& source, ShaderFacts& facts)
      : source_(&source),
        facts_(&facts),
        flattens_(std::ranges::any_of(facts.resources, [](const Resource& resource) {
          return resource.slot.slot_class && resource.nesting != Nesting::none;
        })) {}

  void run() {
    std::vector<Resource>& resources = facts_->resources;
    std::vector<Claim> claims;
    for (const auto& [index, resource] : resources | std::views::enumerate) {
      if (resource.slot.slot_class && !follows_a_sibling(index)) claims.push_back(claim_of(index));
    }
    for (auto [first, grant] : allocate_slots(resources, std::move(claims))) {
      if (is_counter_on_demand(resources[first]) && has_unlisted_rival(first))
        grant = {.why_unknown = in_unknown_order};
      bind(resources[first], grant);
      for (std::size_t next = first + 1; follows_a_sibling(next); ++next) {
        if (grant.index) *grant.index += *width_of(resources[next - 1]);
        bind(resources[next], grant);
      }
    }
  }

 private:
  /// A struct of resources makes DXC flatten every array, which then takes a binding for each element.
  [[nodiscard]] std::optional<std::uint64_t> width_of(const Resource& resource) const {
    if (!flattens_ || resource.slot.count == 0) return 1;
    return resource.slot.count;
  }

  /// The parts of a struct take one run.
  [[nodiscard]] bool follows_a_sibling(std::size_t index) const {
    const std::vector<Resource>& all = facts_->resources;
    return index > 0 && index < all.size() && all[index].slot.automatic &&
           all[index].nesting != Nesting::none && all[index - 1].nesting != Nesting::none &&
           all[index].variable_range == all[index - 1].variable_range &&
           split(all[index].name, '.').front() == split(all[index - 1].name, '.').front();
  }

  [[nodiscard]] Claim claim_of(std::size_t index) const {
    const Resource& resource = facts_->resources[index];
    Claim claim{.resource = index, .width = width_of(resource)};
    if (resource.slot.automatic) claim.turn = is_counter_on_demand(resource) ? Turn::unordered : Turn::declared;
    for (std::size_t next = index + 1; claim.width && follows_a_sibling(next); ++next)
      claim.width = width_of(facts_->resources[next]).transform([&](auto more) { return *claim.width + more; });
    const auto proves_use = [index](const EntryUse& use) {
      return use.resources && std::ranges::contains(*use.resources, index) && use.proves(index);
    };
    if (is_counter_on_demand(resource) &&
        (facts_->uses.empty() || !std::ranges::all_of(facts_->uses, proves_use)))
      claim.presence = could_have_counter(resource) ? Presence::possible : Presence::absent;
    return claim;
  }

  [[nodiscard]] bool could_have_counter(const Resource& resource) const {
    return std::ranges::any_of(source_->variables, [&](const Variable& variable) {
      return variable.field.name_range == resource.variable_range && may_get_counter(variable, *source_);
    });
  }

  /// A counter that no code steps is not listed, and may take a binding all the same.
  [[nodiscard]] bool has_unlisted_rival(std::size_t counter) const {
    const std::vector<Resource>& all = facts_->resources;
    return std::ranges::any_of(all, [&](const Resource& buffer) {
      return buffer.kind == ResourceKind::structured_buffer && is_counted_on_demand(buffer.type_name) &&
             buffer.slot.space == all[counter].slot.space &&
             !std::ranges::contains(all, buffer.name + ".counter", &Resource::name) &&
             could_have_counter(buffer);
    });
  }

  static void bind(Resource& resource, const Grant& grant) {
    Slot& slot = resource.slot;
    if (grant.index && resource.nesting == Nesting::in_array_of_structs) {
      slot.note = "the bindings of its elements are not adjacent";
      return;
    }
    slot.index = grant.index;
    slot.note = grant.index ? "chosen by DXC, in the order of declaration" : grant.why_unknown;
  }

  const Declarations* source_;
  ShaderFacts* facts_;
  bool flattens_;
};

Claim d3d_claim(std::size_t index, const Resource& resource, const EntryUse& use) {
  const Slot& slot = resource.slot;
  Claim claim{.resource = index, .presence = use.proves(index) ? Presence::certain : Presence::possible};
  // Each element of an array inside a struct or a cbuffer is a resource of its own, if it is used.
  const bool is_split = resource.nesting != Nesting::none && slot.count != 1;
  if (is_split) claim.presence = Presence::possible;
  if (!is_split || !slot.automatic) claim.width = slot.count;
  if (!slot.automatic) return claim;
  claim.turn = resource.kind == ResourceKind::texture_buffer ? Turn::texture_buffer : Turn::declared;
  if (resource.nesting != Nesting::none) claim.turn = Turn::unordered;
  return claim;
}

/// Unused resources are dropped first, so each entry point has its own answer.
void bind_for_d3d(ShaderFacts& facts) {
  std::map<std::size_t, Grant> merged;
  for (const EntryUse& use : facts.uses) {
    std::vector<Claim> claims;
    for (const std::size_t index : use.resources.value()) {
      if (facts.resources[index].slot.slot_class && !facts.resources[index].slot.is_in_heap)
        claims.push_back(d3d_claim(index, facts.resources[index], use));
    }
    for (const auto& [index, grant] : allocate_slots(facts.resources, std::move(claims))) {
      Grant& known = merged.try_emplace(index, grant).first->second;
      if (known.index && known.index != grant.index)
        known = grant.index ? Grant{.why_unknown = "it differs between the entry points"} : grant;
    }
  }
  const Grant unused{.why_unknown = facts.uses.empty()
                                        ? "DXC chooses it for each entry point, and none is known"
                                        : "it is unused, so DXC gives it no register"};
  for (auto&& [index, resource] : facts.resources | std::views::enumerate) {
    if (!resource.slot.automatic) continue;
    const Grant& grant = merged.try_emplace(index, unused).first->second;
    resource.slot.index = grant.index;
    resource.slot.note =
        grant.index ? "chosen by DXC among the resources that the entry point uses" : grant.why_unknown;
  }
}

/// What the user's DXC gave to a resource wins over what its rules lead us to expect.
void adopt_dxc_slots(const std::vector<CompiledResource>& compiled, std::vector<Resource>& resources) {
  for (Resource& resource : resources) {
    if (!resource.slot.automatic) continue;
    const std::string name = resource.kind == ResourceKind::counter
                                 ? "counter.var." + resource.name.substr(0, resource.name.rfind('.'))
                                 : resource.name;
    std::vector<std::optional<std::uint32_t>> indices;
    for (const CompiledResource& each : compiled) {
      if (each.name == name && each.slot.index) add_unique(indices, each.slot.index);
    }
    // Its names have no namespaces.
    if (indices.empty() || std::ranges::count(resources, resource.name, &Resource::name) > 1) continue;
    resource.slot.index = indices.size() == 1 ? indices.front() : std::nullopt;
    resource.slot.note = indices.size() == 1 ? "chosen by DXC" : "it differs between the entry points";
  }
}

/// DXC looks such a register up by the cbuffer's position after it has dropped the unused cbuffers, so any
/// resource inside a buffer may get it, or none.
void doubt_registers_inside_buffers(const Declarations& source, std::vector<Resource>& resources) {
  const auto is_inside = [](const Resource& each) { return each.nesting == Nesting::in_buffer; };
  const auto has_register = [&source](const Field& field) {
    const auto name = std::ranges::find(source.tokens, field.name_range, &Token::range);
    const auto end = std::ranges::find(name, source.tokens.end(), ";", &Token::text);
    return std::ranges::contains(name, end, "register", &Token::text);
  };
  const auto writes_one = [&](const Variable& variable) {
    // A loose struct is in the buffer `$Globals`.
    const TypeRef& type = variable.field.type;
    if (!variable.is_block && (variable.block_name || without_arrays(type)->kind == TypeKind::structure))
      return type->holds_resources && !variable.registers.empty();
    return variable.is_block && std::ranges::any_of(variable.field.type->fields, [&](const Field& member) {
             return member.type->holds_resources && has_register(member);
           });
  };
  if (std::ranges::none_of(source.variables, writes_one)) return;
  for (Resource& resource : resources | std::views::filter(is_inside)) {
    resource.slot.automatic = false;
    resource.slot.note = "DXC may give a resource in a cbuffer the register of another. Declare it outside";
  }
}

bool is_built_as_library(const Declarations& source, const ShaderFacts& facts) {
  return source.options().conventions.is_library == true ||
         std::ranges::any_of(facts.entry_points,
                             [](const EntryPoint& entry) { return entry.stage >= Stage::ray_generation; });
}

}  // namespace

void add_dxc_slots(const Evidence& evidence, ShaderFacts& facts) {
  if (facts.target == Target::d3d12) doubt_registers_inside_buffers(*evidence.declarations, facts.resources);
  auto automatic =
      facts.resources | std::views::filter([](const Resource& each) { return each.slot.automatic; });
  if (automatic.empty()) return;

  if (facts.target == Target::d3d12 && is_built_as_library(*evidence.declarations, facts)) {
    for (Resource& resource : automatic) {
      if (resource.slot.space == 0) resource.slot.space.reset();
      resource.slot.note = "DXC leaves it unbound in a library. Give it a register";
    }
    return;
  }
  std::string doubt = facts.doubt;
  if (doubt.empty() && facts.target == Target::d3d12 && evidence.compiled == nullptr) {
    facts.awaits_compiler = true;
    doubt = "it depends on what the compiler keeps";
  }
  if (!doubt.empty()) {
    for (Resource& resource : automatic) resource.slot.note = doubt;
  } else if (facts.target == Target::vulkan) {
    VulkanBinder{*evidence.declarations, facts}.run();
  } else {
    bind_for_d3d(facts);
  }
  if (evidence.compiled != nullptr && evidence.compiled->is_from_dxc && evidence.compiled->resources)
    adopt_dxc_slots(*evidence.compiled->resources, facts.resources);
}

}  // namespace core
