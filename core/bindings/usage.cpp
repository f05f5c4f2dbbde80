#include "core/bindings/usage.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/bindings/access_places.hpp"
#include "core/bindings/counters.hpp"
#include "core/bindings/limited_memory.hpp"
#include "core/sema/reachability.hpp"

namespace core {
namespace {

using Indices = std::vector<std::size_t>;

/// Those of `resources` whose variable, or one of whose loose members, the entry point can reach by name.
Indices reachable_resources(const std::vector<Resource>& resources, const Declarations& source,
                            const Reach& reach) {
  std::set<std::tuple<const SourceFile*, SourceOffset, std::string_view>> reached;
  for (const std::size_t index : reach.variables) {
    const Field& field = source.variables[index].field;
    reached.emplace(field.name_range.file, field.name_range.begin, field.name);
  }
  for (const IndirectUse& use : source.code.indirect) {
    const Handle& handle = use.handle;
    if (use.route == Route::heap && handle.function && reach.functions.contains(*handle.function))
      reached.emplace(handle.name_range.file, handle.name_range.begin, handle.name);
  }
  const auto is_reached = [&reached](const SourceRange& range, std::string_view name) {
    return reached.contains({range.file, range.begin, name});
  };
  Indices found;
  for (const auto& [index, resource] : resources | std::views::enumerate) {
    const bool is_gathered = resource.name == global_buffer_name && resource.layout;
    const bool counts =
        is_gathered
            ? std::ranges::any_of(resource.layout->root->type->fields,
                                  [&](const Field& field) { return is_reached(field.name_range, field.name); })
            : is_reached(resource.variable_range, split(resource.name, '.').front());
    if (counts) found.push_back(index);
  }
  return found;
}

/// Joins the names in one entry point's compiled code to the declared resources. Slots can be shared, so they
/// say nothing.
class NameJoin {
 public:
  NameJoin(const ShaderFacts& facts, std::string entry_point, const Indices& reachable)
      : facts_(&facts), entry_point_(std::move(entry_point)), reachable_(&reachable) {}

  /// Several when D3D gives one variable two registers, or namespaces hide which was meant.
  const Indices& resources_named(const std::string& compiled) {
    const auto [known, is_new] = known_.try_emplace(compiled);
    if (is_new) known->second = look_up(compiled);
    return known->second;
  }

  [[nodiscard]] const Indices& reachable() const { return *reachable_; }

 private:
  [[nodiscard]] Indices look_up(std::string_view name) const {
    if (!facts_->language_traits().compiler_renames_resources) return named(name);
    name = without_id(name);
    // Slang gathers loose uniforms and an entry point's parameters.
    if (name == "globalParams") return named(global_buffer_name);
    if (name == "entryPointParams")
      return facts_->language_traits().has_entry_point_buffers ? named(entry_point_)
                                                               : named(global_buffer_name);
    if (const std::string_view buffer = buffer_of_counter(name); !buffer.empty()) {
      if (Indices found = named_by_its_end(fmt::format("{}.counter", buffer)); !found.empty()) return found;
      name = buffer;  // only on Vulkan is a counter a resource of its own
    }
    Indices found = named_by_its_end(name);
    return found.empty() && is_loose_uniform(name) ? named(global_buffer_name) : found;
  }

  /// A struct of push constants is a variable in Slang's SPIR-V, and on D3D a member of `$Globals`.
  [[nodiscard]] bool is_loose_uniform(std::string_view name) const {
    const auto globals = std::ranges::find(facts_->resources, global_buffer_name, &Resource::name);
    return globals != facts_->resources.end() && globals->layout &&
           globals->layout->root->type->find_field(name) != nullptr;
  }

  [[nodiscard]] Indices named_by_its_end(std::string_view name) const {
    for (;; name.remove_prefix(name.find('.') + 1)) {
      Indices found = named(name);
      if (found.empty() && name.ends_with(".elements")) found = named(name.substr(0, name.rfind('.')));
      if (!found.empty() || !name.contains('.')) return found;
    }
  }

  [[nodiscard]] Indices named(std::string_view name) const {
    Indices all;
    for (const auto& [index, resource] : facts_->resources | std::views::enumerate) {
      const bool is_visible = resource.entry_point.empty() || resource.entry_point == entry_point_;
      const bool is_variable = resource.kind != ResourceKind::buffer_reference &&
                               (!resource.slot.is_in_heap || facts_->language_traits().declares_heap_variables);
      if (resource.name == name && is_visible && is_variable) all.push_back(index);
    }
    Indices reachable;
    std::ranges::set_intersection(all, *reachable_, std::back_inserter(reachable));
    return reachable.empty() ? all : reachable;
  }

  const ShaderFacts* facts_;
  std::string entry_point_;
  const Indices* reachable_;
  std::map<std::string, Indices> known_;
};

bool are_one_variable(const Indices& resources, const ShaderFacts& facts) {
  return std::ranges::all_of(resources, [&](std::size_t other) {
    return facts.resources[other].variable_range == facts.resources[resources.front()].variable_range;
  });
}

/// False when the compiled code has a resource that we cannot place, so that it proves nothing unused.
bool adopt_compiled(EntryUse& use, const EntryUsage& compiled, NameJoin join, const ShaderFacts& facts,
                    const Evidence& evidence) {
  std::set<std::size_t> kept;
  std::set<std::size_t> proven;
  for (const std::string& name : compiled.resources) {
    const Indices& candidates = join.resources_named(name);
    // Slang and DXC add variables of their own for the descriptor heaps.
    const bool is_heap = name.starts_with("__slang") || name.contains("DescriptorHeap");
    if (candidates.empty() && !is_heap) return false;
    kept.insert_range(candidates);
    if (std::ranges::contains(compiled.unproven, name)) continue;
    const auto namesakes = std::ranges::count(compiled.resources, without_id(name), without_id);
    if (are_one_variable(candidates, facts) || namesakes >= std::ssize(candidates))
      proven.insert_range(candidates);
  }
  // What could not be traced may be any resource that the code names, unless DXC has listed them.
  const bool is_open =
      !evidence.compiled->is_from_dxc && std::ranges::contains(compiled.accesses, "", &Access::resource);
  for (const std::size_t index : join.reachable()) {
    if (is_open || (facts.resources[index].slot.is_in_heap && !facts.language_traits().declares_heap_variables))
      kept.insert(index);
  }
  use.resources = Indices{std::from_range, kept};
  use.is_proven = true;
  std::ranges::copy_if(kept, std::back_inserter(use.unproven), [&](std::size_t index) {
    return !proven.contains(index) || facts.resources[index].slot.is_in_heap;
  });
  if (!compiled.is_traced) return true;
  use.accesses.emplace();
  for (const Access& access : compiled.accesses) {
    TracedAccess& traced = use.accesses->emplace_back(access);
    const Indices& candidates = join.resources_named(access.resource);
    if (!access.resource.empty() && !candidates.empty() && are_one_variable(candidates, facts))
      traced.resource = candidates.front();
    place_access(traced, facts, *evidence.declarations);
  }
  return true;
}

void add_unproven(EntryUse& use, std::size_t index) {
  if (std::ranges::contains(*use.resources, index)) return;
  use.resources->insert(std::ranges::lower_bound(*use.resources, index), index);
  use.unproven.push_back(index);
}

bool has_thin_matrix(const Type& type) {
  return any_part(type, [](const Type& part) {
    return part.kind == TypeKind::matrix && (part.rows == 1 || part.columns == 1);
  });
}

/// What DXC may keep although Slang's SPIR-V lacks it.
void add_kept_by_dxc_alone(EntryUse& use, const Reach& reach, const Declarations& source,
                           const ShaderFacts& facts) {
  if (traits_of(source.options().target).takes_spirv()) {
    // It copies an initializer list that reads a buffer in a way that its optimiser cannot see through.
    for (const std::size_t index :
         reachable_resources(facts.resources, source, {.variables = reach.in_lists})) {
      const Resource& resource = facts.resources[index];
      if (resource.layout || resource.kind == ResourceKind::byte_address_buffer) add_unproven(use, index);
    }
    // Under the dx layout it starts by copying a buffer that has a 1xN matrix, and keeps a texture buffer's
    // copy.
    if (source.options().conventions.vulkan_layout != VulkanLayout::dx) return;
    for (const auto& [index, resource] : facts.resources | std::views::enumerate) {
      if (resource.kind == ResourceKind::texture_buffer && resource.layout &&
          has_thin_matrix(*resource.layout->root->type))
        add_unproven(use, index);
    }
    return;
  }
  // Slang keeps specialization constants out of `$Globals` on every target.
  const bool reaches_one = std::ranges::any_of(reach.variables, [&source](std::size_t index) {
    return is_specialization_constant(source.variables[index]);
  });
  const auto globals = std::ranges::find(facts.resources, global_buffer_name, &Resource::name);
  if (reaches_one && globals != facts.resources.end()) add_unproven(use, globals - facts.resources.begin());
}

const EntryUsage* compiled_usage(const Evidence& evidence, const std::string& entry_point,
                                 std::size_t position) {
  if (evidence.compiled == nullptr || !evidence.compiled->usage) return nullptr;
  const std::vector<EntryUsage>& all = *evidence.compiled->usage;
  // A module can have one name for several stages.
  if (position < all.size() && all[position].name == entry_point) return &all[position];
  const auto found = std::ranges::find(all, entry_point, &EntryUsage::name);
  return found == all.end() ? nullptr : &*found;
}

void merge(std::vector<SlotRange>& ranges) {
  std::ranges::sort(ranges);
  std::vector<SlotRange> merged;
  for (const SlotRange& range : ranges) {
    SlotRange* last = merged.empty() ? nullptr : &merged.back();
    const bool joins = last != nullptr && last->slot_class == range.slot_class && last->space == range.space &&
                       (last->count == 0 || range.index <= last->index + last->count);
    if (!joins) {
      merged.push_back(range);
    } else if (last->count != 0) {
      last->count = range.count == 0 ? 0 : std::max(last->count, range.index + range.count - last->index);
    }
  }
  ranges = std::move(merged);
}

std::optional<std::vector<SlotRange>> ranges_of(const Indices& used, const ShaderFacts& facts) {
  std::vector<SlotRange> ranges;
  for (const std::size_t index : used) {
    const Resource& resource = facts.resources[index];
    const Slot& slot = resource.slot;
    if (!takes_descriptor(resource.kind) || slot.is_in_heap ||
        (resource.kind == ResourceKind::parameter_block && !resource.layout))
      continue;
    const std::optional<std::uint64_t> count = slot.slot_class == SlotClass::descriptor ? 1 : slot.count;
    if (!slot.slot_class || !slot.index || !count) return std::nullopt;
    ranges.push_back({*slot.slot_class, slot.space.value_or(0), *slot.index, *count});
  }
  merge(ranges);
  return ranges;
}

bool is_redefined(const EntryPoint& entry, const Declarations& source) {
  return std::ranges::count_if(source.functions, [&](const Function& function) {
           return function.name == entry.name && source.can_be_entry_point(function);
         }) > 1;
}

}  // namespace

void add_uses(const Evidence& evidence, ShaderFacts& facts) {
  const Declarations& source = *evidence.declarations;
  const LanguageTraits& language = facts.language_traits();
  // A half-typed call leads nowhere.
  const bool names_suffice = language.reach_bounds_use && facts.doubt.empty();
  const bool is_static = language.has_static_use && !source.options().conventions.glslang.optimises;
  std::set<std::size_t> referenced;
  std::set<std::size_t> used;
  std::set<std::size_t> proven;
  for (const auto& [position, entry] : facts.entry_points | std::views::enumerate) {
    EntryUse use{.name = entry.name, .is_static = is_static, .is_redefined = is_redefined(entry, source)};
    const auto function = std::ranges::find_last(source.functions, entry.name, &Function::name);
    if (!function.empty()) use.name_range = function.front().name_range;
    const Reach reach = reach_of(source, entry.name);
    const Indices reachable = reachable_resources(facts.resources, source, reach);
    const EntryUsage* compiled = compiled_usage(evidence, entry.name, position);
    const bool is_compiled =
        compiled != nullptr && adopt_compiled(use, *compiled, {facts, entry.name, reachable}, facts, evidence);
    if (is_compiled && language.has_stand_in_compiler && !evidence.compiled->is_from_dxc)
      add_kept_by_dxc_alone(use, reach, source, facts);
    if (!is_compiled && names_suffice) use.resources = reachable;
    referenced.insert_range(reachable);
    for (const std::size_t index : use.resources.value_or(Indices{})) {
      used.insert(index);
      if (use.certainly_uses(index)) proven.insert(index);
    }
    facts.uses.push_back(std::move(use));
    facts.uses.back().memory = limited_memory_of(facts.uses.back(), reach, evidence, facts);
  }

  const bool knows_all = !facts.uses.empty() && std::ranges::all_of(facts.uses, [](const EntryUse& use) {
    return use.resources.has_value();
  });
  for (auto&& [index, resource] : facts.resources | std::views::enumerate) {
    const bool is_only_a_space = resource.kind == ResourceKind::parameter_block && !resource.layout;
    if (resource.kind == ResourceKind::buffer_reference || is_only_a_space ||
        (!knows_all && !used.contains(index)))
      continue;
    if (proven.contains(index) || !used.contains(index)) resource.used = used.contains(index);
    resource.referenced = used.contains(index) || referenced.contains(index);
  }
}

void add_slot_ranges(ShaderFacts& facts) {
  for (EntryUse& use : facts.uses) {
    if (use.resources) use.ranges = ranges_of(*use.resources, facts);
  }
}

}  // namespace core
