// HLSL's resources, with the slots that DXC gives to those that state none.
#include <algorithm>
#include <map>
#include <ranges>

#include "core/analysis/hlsl_declared.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

/// For each resource, whether it counts.
using Selection = std::vector<bool>;

/// The slots of one class in one space.
class SlotSpace {
 public:
  void take(std::optional<std::uint64_t> first, std::optional<std::uint64_t> count) {
    uncertain_ |= !first || !count;
    if (!uncertain_) taken_.emplace(*first, *count == 0 ? no_end : *first + *count);
  }

  /// The lowest free run. An unbounded array needs all the slots from there on.
  std::optional<std::uint32_t> take_lowest(std::optional<std::uint64_t> count) {
    std::uint64_t first = 0;
    for (const auto& [begin, end] : taken_) {
      if (count.value_or(0) > 0 && first + *count <= begin) break;
      first = std::max(first, end);
    }
    take(first, count);
    if (uncertain_ || first >= no_end) return std::nullopt;
    return static_cast<std::uint32_t>(first);
  }

 private:
  static constexpr std::uint64_t no_end = std::uint64_t{1} << 32U;
  std::multimap<std::uint64_t, std::uint64_t> taken_;
  bool uncertain_ = false;
};

/// The index of each selected automatic resource: explicit ones are placed first, then the rest in order.
std::vector<std::optional<std::uint32_t>> allocate(const std::vector<Resource>& resources,
                                                   const Selection& selected, bool arrays_take_one) {
  std::map<std::pair<SlotClass, std::uint32_t>, SlotSpace> spaces;
  std::vector<std::optional<std::uint32_t>> indices(resources.size());
  for (const bool automatic : {false, true}) {
    for (const auto& [resource, counts, index] : std::views::zip(resources, selected, indices)) {
      const Slot& slot = resource.slot;
      if (!counts || !slot.slot_class || slot.automatic != automatic) continue;
      SlotSpace& space = spaces[{*slot.slot_class, slot.space.value_or(0)}];
      const std::optional<std::uint64_t> width = arrays_take_one ? 1 : slot.count;
      if (automatic) {
        index = space.take_lowest(width);
      } else {
        space.take(slot.index, width);
      }
    }
  }
  return indices;
}

/// Every declared resource counts, used or not.
void bind_for_vulkan(std::vector<Resource>& resources) {
  // A struct of resources makes DXC flatten every array, which then takes a binding for each element.
  const bool flattens = std::ranges::any_of(resources, [](const Resource& resource) {
    return resource.variable_range && resource.variable_range != resource.name_range;
  });
  const auto indices = allocate(resources, Selection(resources.size(), true), !flattens);
  for (auto&& [resource, index] : std::views::zip(resources, indices)) {
    if (!resource.slot.automatic) continue;
    resource.slot.index = index;
    resource.slot.note = index ? "chosen by DXC, in the order of declaration" : "an earlier binding is unknown";
  }
}

/// Unused resources are dropped first, so each entry point has its own answer.
void bind_for_d3d(std::vector<Resource>& resources, const std::vector<Selection>& uses,
                  std::string_view basis) {
  std::vector<std::vector<std::optional<std::uint32_t>>> answers(resources.size());
  for (const Selection& used : uses) {
    const auto indices = allocate(resources, used, false);
    for (const auto& [counts, index, answer] : std::views::zip(used, indices, answers)) {
      if (counts && !std::ranges::contains(answer, index)) answer.push_back(index);
    }
  }
  for (auto&& [resource, answer] : std::views::zip(resources, answers)) {
    Slot& slot = resource.slot;
    if (!slot.automatic) continue;
    if (answer.size() == 1) slot.index = answer.front();
    if (slot.index) {
      slot.note = fmt::format("chosen by DXC among the resources that {}", basis);
    } else if (uses.empty()) {
      slot.note = "DXC chooses it for each entry point, and none is known";
    } else if (answer.empty()) {
      slot.note = "it is unused, so DXC gives it no register";
    } else {
      slot.note = answer.size() > 1 ? "it differs between the entry points" : "an earlier register is unknown";
    }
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
    resource.slot.note = indices.size() == 1 ? "chosen by your DXC" : "it differs between the entry points";
  }
}

/// Why automatic slots cannot be counted, if they cannot.
std::string doubt_about(const Declarations& declarations) {
  if (!declarations.doubt.empty()) return declarations.doubt;
  for (const Variable& variable : declarations.variables) {
    const Type& type = *without_arrays(variable.field.type);
    const bool may_be_resource = type.kind == TypeKind::unknown && variable.initializer.empty() &&
                                 variable.registers.empty() &&
                                 variable.qualifiers.last_of({"static", "groupshared"}).empty();
    if (may_be_resource) return type.doubt;
  }
  return {};
}

}  // namespace

void add_hlsl_resources(const Evidence& evidence, ShaderFacts& facts) {
  facts.resources = declared_hlsl_resources(evidence, Language::hlsl, facts.target);
  facts.doubt = doubt_about(*evidence.declarations);
}

void add_dxc_slots(const Evidence& evidence, ShaderFacts& facts) {
  const auto is_automatic = [](const Resource& resource) { return resource.slot.automatic; };
  if (std::ranges::none_of(facts.resources, is_automatic)) return;

  std::string doubt = facts.doubt;
  if (doubt.empty() && facts.target == Target::d3d12 && evidence.compiled == nullptr) {
    facts.awaits_compiler = true;
    doubt = "it depends on what the compiler keeps";
  }
  if (!doubt.empty()) {
    for (Resource& resource : facts.resources | std::views::filter(is_automatic)) resource.slot.note = doubt;
  } else if (facts.target == Target::vulkan) {
    bind_for_vulkan(facts.resources);
  } else {
    std::vector<Selection> uses;
    for (const EntryUse& use : facts.uses) {
      uses.emplace_back(facts.resources.size());
      for (const std::size_t index : use.resources.value()) uses.back()[index] = true;
    }
    const bool is_proven = std::ranges::all_of(facts.uses, [&facts](const EntryUse& use) {
      return use.is_proven && std::ranges::none_of(use.unproven, [&facts](std::size_t index) {
               return facts.resources[index].slot.automatic;
             });
    });
    bind_for_d3d(facts.resources, uses,
                 is_proven ? "the entry point uses" : "the entry point mentions; dead code would lower it");
  }
  if (evidence.compiled != nullptr && evidence.compiled->is_from_dxc && evidence.compiled->resources)
    adopt_dxc_slots(*evidence.compiled->resources, facts.resources);
}

}  // namespace core
