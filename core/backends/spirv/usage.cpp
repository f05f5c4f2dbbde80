#include "core/backends/spirv/usage.hpp"

#include "core/backends/spirv/tracer.hpp"

namespace core::spirv {
namespace {

/// In the units of `Values::spend`: for each operation that an entry point reaches, and for a module besides.
constexpr std::size_t work_per_operation = 100;
constexpr std::size_t work_per_module = 2'000'000;

std::optional<Stage> stage_of(spv::ExecutionModel model) {
  using enum spv::ExecutionModel;
  switch (model) {
    case Vertex: return Stage::vertex;
    case TessellationControl: return Stage::tess_control;
    case TessellationEvaluation: return Stage::tess_evaluation;
    case Geometry: return Stage::geometry;
    case Fragment: return Stage::fragment;
    case GLCompute: return Stage::compute;
    case TaskNV:
    case TaskEXT: return Stage::task;
    case MeshNV:
    case MeshEXT: return Stage::mesh;
    case RayGenerationKHR: return Stage::ray_generation;
    case IntersectionKHR: return Stage::intersection;
    case AnyHitKHR: return Stage::any_hit;
    case ClosestHitKHR: return Stage::closest_hit;
    case MissKHR: return Stage::miss;
    case CallableKHR: return Stage::callable;
    default: return std::nullopt;
  }
}

EntryUsage usage_of_entry(const ModuleIndex& module, const Code& code, const ResourceVariables& resources,
                          const Entry& entry) {
  EntryUsage usage{.name = entry.name, .stage = stage_of(entry.model)};
  std::size_t budget = work_per_module / code.entries.size();
  // Vulkan, "Static Use": a function in the entry point's call tree has an instruction that uses the id.
  std::set<Id> used;
  for (const Function* function : code.call_tree(entry)) {
    used.insert(function->globals.begin(), function->globals.end());
    budget += function->size * work_per_operation;
  }
  for (const Id id : used) {
    if (const auto found = resources.find(id); found != resources.end())
      usage.resources.push_back(found->second.name);
  }

  const Inputs inputs{module, code, entry};
  std::set<Access> seen;
  for (Access& access : trace_accesses({&module, &code, &resources, &inputs}, entry, budget)) {
    if (seen.insert(access).second) usage.accesses.push_back(std::move(access));
  }
  return usage;
}

}  // namespace

Result<std::vector<EntryUsage>> usage_of(std::span<const std::uint32_t> module) {
  const std::vector<std::uint32_t> words = in_native_order(module);
  const Result<ModuleIndex> index = ModuleIndex::parse(words);
  if (!index) return std::unexpected(index.error());
  return read_code(*index, words).transform([&](const Code& code) {
    const ResourceVariables resources = resource_variables(*index);
    std::vector<EntryUsage> usages;
    for (const Entry& entry : code.entries) usages.push_back(usage_of_entry(*index, code, resources, entry));
    return usages;
  });
}

}  // namespace core::spirv
