#include "core/bindings/limited_memory.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/text.hpp"
#include "core/bindings/dxc_errors.hpp"
#include "core/layout/layout_engine.hpp"
#include "core/sema/body.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

/// A variable in memory that has a limit.
struct Occupant {
  Field field;
  bool is_aliased = false;  // a shared block, which starts where the others do
};
using Occupants = std::map<MemoryKind, std::vector<Occupant>>;

std::optional<MemoryKind> memory_kind_of(const Qualifiers& qualifiers, const LanguageTraits& language) {
  for (const Qualifier& qualifier : qualifiers.all) {
    const auto found = std::ranges::find(language.memory_qualifiers, qualifier.name, &MemoryQualifier::name);
    if (found != language.memory_qualifiers.end()) return found->kind;
  }
  return std::nullopt;
}

std::optional<MemoryKind> memory_kind_of(const Parameter& parameter, std::size_t position, Stage stage) {
  if (stage == Stage::mesh)
    return parameter.qualifiers.has("payload") ? std::optional{MemoryKind::mesh_payload} : std::nullopt;
  if (stage < Stage::any_hit || parameter.is_uniform || position > 1) return std::nullopt;
  if (stage == Stage::callable) return MemoryKind::callable_data;
  return position == 0 ? MemoryKind::ray_payload : MemoryKind::hit_attributes;
}

void add_parameters(Occupants& all, const EntryUse& use, std::optional<Stage> stage,
                    const Declarations& source) {
  if (stage < Stage::mesh || !traits_of(source.options().language).has_semantics) return;
  const auto function = std::ranges::find_last(source.functions, use.name, &Function::name);
  if (function.empty()) return;
  const std::vector<Parameter> parameters = parameters_of(source, function.front());
  for (const auto& [position, parameter] : parameters | std::views::enumerate) {
    const std::optional<MemoryKind> kind = memory_kind_of(parameter, position, *stage);
    if (!kind) continue;
    Field field = parameter.field;
    // The one type here that is built in.
    if (field.type->name == "BuiltInTriangleIntersectionAttributes") field.type = type_named(source, "float2");
    all[*kind].push_back({std::move(field)});
  }
}

Occupants occupants_of(const EntryUse& use, const Reach& reach, const Declarations& source,
                       const ShaderFacts& facts) {
  Occupants all;
  add_parameters(all, use, facts.stage_of(use), source);
  std::vector<SourceRange> dispatched;
  for (const PayloadUse& payload : source.code.payloads) {
    if (!reach.functions.contains(payload.function)) continue;
    all[payload.kind].push_back(
        {{.name = payload.type->name, .type = payload.type, .name_range = payload.variable}});
    if (payload.kind == MemoryKind::mesh_payload) dispatched.push_back(payload.variable);
  }
  for (const Variable& variable : source.variables) {
    const std::optional<MemoryKind> kind = memory_kind_of(variable.qualifiers, facts.language_traits());
    if (!kind) continue;
    if (!facts.target_traits().shared_memory.holds_mesh_payload &&
        std::ranges::contains(dispatched, variable.field.name_range))
      continue;
    if (kind != MemoryKind::shared || reach.variables.contains(&variable - source.variables.data()))
      all[*kind].push_back({variable.field, variable.is_block});
  }
  return all;
}

/// With the lengths that its arrays have after specialization, or null if those are the ones that it has.
TypeRef specialized(const TypeRef& type) {
  const TypeRef element = type->kind == TypeKind::array ? specialized(type->element) : nullptr;
  if (element || type->specialized_length)
    return make_array(element ? element : type->element,
                      type->specialized_length ? type->specialized_length : type->length,
                      type->specialized_length ? "" : type->doubt);
  std::optional<Type> changed;
  for (const auto& [index, field] : type->fields | std::views::enumerate) {
    const TypeRef inner = specialized(field.type);
    if (!inner) continue;
    if (!changed) changed = *type;
    changed->fields[index].type = inner;
  }
  return changed ? make_type(std::move(*changed)) : nullptr;
}

/// Shared variables lie side by side. Of several payloads, the largest counts.
MemoryUse measure(MemoryKind kind, const std::vector<Occupant>& occupants, Packing packing,
                  const ShaderFacts& facts) {
  MemoryUse memory{.kind = kind};
  Bytes end = 0;
  std::string unknown;
  for (const auto& [field, is_aliased] : occupants) {
    const TypeRef changed = specialized(field.type);
    if (changed) memory.note = "with the settings' values of specialization constants, else their defaults";
    const LayoutRef layout =
        lay_out(changed ? changed : field.type, {.packing = packing, .majorness = facts.majorness});
    if (!layout->size) {
      if (unknown.empty()) unknown = fmt::format("'{}' has no known size: {}", field.name, layout->why_unknown);
      continue;
    }
    const Bytes alignment = packing == Packing::d3d_structured ? 1 : layout->alignment.value_or(1);
    const Bytes unit = facts.target_traits().shared_memory.granularity;
    const Bytes size = (*layout->size + unit - 1) / unit * unit;
    const Bytes start =
        kind == MemoryKind::shared && !is_aliased ? (end + alignment - 1) / alignment * alignment : 0;
    end = std::max(end, start + size);
    memory.parts.push_back({field.name, field.name_range, end});
  }
  if (unknown.empty()) memory.size = end;
  if (!unknown.empty()) memory.note = std::move(unknown);
  return memory;
}

Packing packing_of(MemoryKind kind, const TargetTraits& target) {
  return kind >= MemoryKind::ray_payload ? Packing::d3d_structured : target.shared_memory.packing;
}

std::optional<Bytes> limit_of(MemoryKind kind, std::optional<Stage> stage, const TargetLimits& limits) {
  if (kind == MemoryKind::mesh_payload) return limits.mesh_payload;
  if (kind == MemoryKind::hit_attributes) return limits.hit_attributes;
  if (kind != MemoryKind::shared) return std::nullopt;
  if (stage == Stage::mesh) return limits.mesh_shared_memory;
  return stage == Stage::task ? limits.task_shared_memory : limits.compute_shared_memory;
}

/// Puts the entry point's own limit on shared memory, or the project's, in place of the target's. Says whether
/// there is one.
bool adopt_stated_limit(MemoryUse& memory, const EntryUse& use, const Declarations& source,
                        const ShaderFacts& facts) {
  if (memory.kind != MemoryKind::shared) return false;
  bool is_stated = false;
  const auto function = std::ranges::find_last(source.functions, use.name, &Function::name);
  if (memory.limit_is_hard && !function.empty() && function.front().qualifiers.has("groupsharedlimit")) {
    memory.limit = function.front().qualifiers.argument("groupsharedlimit", 0);
    memory.limit_origin = "its GroupSharedLimit is";
    is_stated = true;
  }
  const std::optional<Bytes> configured = facts.policy.shared_memory_bytes;
  if (configured && !(memory.limit_is_hard && memory.limit < configured)) {
    memory.limit = configured;
    memory.limit_origin = "the project's limit is";
    memory.limit_is_hard = true;
    is_stated = true;
  }
  return is_stated;
}

/// Whether a constant condition, or an overload that may never be called, could hide a variable from the
/// compiler.
bool may_be_dead(const std::vector<Occupant>& occupants, const Reach& reach, const Declarations& source) {
  return std::ranges::any_of(reach.functions, [&](std::size_t index) {
    const Body& body = body_of(source, source.functions[index]);
    const auto is_constant_condition = [&body](SyntaxNode node) {
      return node.is(SyntaxKind::condition) && node.parent().is(SyntaxKind::if_statement) &&
             body.value_of(node);
    };
    const auto is_occupant = [&](const Reference& each) {
      return std::ranges::contains(occupants, source.token(each.token).text,
                                   [](const Occupant& one) -> std::string_view { return one.field.name; });
    };
    return std::ranges::any_of(body.block().descendants(), is_constant_condition) ||
           (reach.guessed.contains(index) && std::ranges::any_of(body.references(), is_occupant));
  });
}

/// Then DXC's validator, which checks the limits, did not run.
bool stopped_at_overlap(const CompileResult& compiled, const EntryUse& use) {
  return std::ranges::any_of(compiled.messages | std::views::transform(dxc_error_of),
                             [&use](const DxcError& error) {
                               return error.fault == DxcFault::overlap && error.entry_point == use.name;
                             });
}

}  // namespace

std::vector<MemoryUse> limited_memory_of(const EntryUse& use, const Reach& reach, const Evidence& evidence,
                                         const ShaderFacts& facts) {
  const Declarations& source = *evidence.declarations;
  const TargetTraits& target = facts.target_traits();
  std::vector<MemoryUse> all;
  for (const auto& [kind, occupants] : occupants_of(use, reach, source, facts)) {
    MemoryUse& memory = all.emplace_back(measure(kind, occupants, packing_of(kind, target), facts));
    memory.limit = limit_of(kind, facts.stage_of(use), target.limits);
    memory.limit_origin = target.limits.memory_origin;
    memory.limit_is_hard = target.limits.are_hard;
    const bool is_stated = adopt_stated_limit(memory, use, source, facts);
    if (!memory.limit || memory.size <= memory.limit) continue;

    const std::optional<Bytes> tight = measure(kind, occupants, Packing::d3d_structured, facts).size;
    if (tight <= memory.limit || (kind == MemoryKind::shared && may_be_dead(occupants, reach, source)))
      memory.limit_is_hard = false;
    if (!target.takes_dxil() || !use.is_proven || !evidence.compiled->is_from_dxc) continue;
    const DxcError refusal{kind == MemoryKind::shared ? DxcFault::shared_memory : DxcFault::mesh_payload,
                           use.name};
    if (std::ranges::contains(evidence.compiled->messages, refusal, dxc_error_of)) {
      memory.limit_is_hard = true;
    } else if (!is_stated && !stopped_at_overlap(*evidence.compiled, use)) {
      memory = {.kind = kind, .note = "DXC accepts it, so it drops some of what the code mentions"};
    }
  }
  return all;
}

}  // namespace core
