#include "core/backends/spirv/surviving_use.hpp"

#include <algorithm>

#include "core/backends/spirv/certain_use.hpp"
#include "core/backends/spirv/optimiser.hpp"
#include "core/backends/spirv/usage.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

/// In HLSL only a counter is incremented. The prelude's stand-in for IncrementCounter does it to the buffer.
void move_increments_to_counters(EntryUsage& usage) {
  const auto is_stand_in = [](const Access& access) {
    return access.is_increment && !access.resource.empty() && !access.resource.contains(".counter");
  };
  std::vector<std::string> buffers;
  for (const Access& access : usage.accesses) {
    if (is_stand_in(access)) add_unique(buffers, access.resource);
  }
  std::erase_if(usage.accesses, is_stand_in);
  for (const std::string& buffer : buffers) {
    if (!std::ranges::contains(usage.accesses, buffer, &Access::resource)) std::erase(usage.resources, buffer);
    usage.resources.push_back(fmt::format("{}.counter", without_id(buffer)));
    if (std::ranges::contains(usage.unproven, buffer)) usage.unproven.push_back(usage.resources.back());
  }
}

std::optional<EntryUsage> usage_in(std::span<const std::uint32_t> optimised) {
  Result<std::vector<EntryUsage>> all = spirv::usage_of(optimised);
  if (!all || all->size() != 1) return std::nullopt;
  EntryUsage& usage = all->front();
  const std::set<std::string> certain = spirv::certainly_used(optimised);
  std::ranges::copy_if(usage.resources, std::back_inserter(usage.unproven),
                       [&certain](const std::string& name) { return !certain.contains(name); });
  return std::move(usage);
}

bool has_namesake(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::contains(names, without_id(name), without_id);
}

}  // namespace

void keep_surviving_use(EntryUsage& usage, std::span<const std::uint32_t> module, Language language) {
  if (usage.resources.empty()) return;
  const std::optional<std::vector<std::uint32_t>> optimised = spirv::optimised(module);
  std::optional<EntryUsage> live = optimised.and_then(usage_in);
  if (language == Language::hlsl) {
    move_increments_to_counters(usage);
    if (live) move_increments_to_counters(*live);
  }
  if (!live) {
    usage.unproven = usage.resources;
    return;
  }
  // SPIRV-Tools drops shared memory that is never read, with all that is stored in it. DXC does not.
  if (spirv::count_shared_variables(*optimised) < spirv::count_shared_variables(module)) {
    for (const std::string& name : usage.resources) {
      if (has_namesake(live->resources, name)) continue;
      live->resources.push_back(name);
      live->unproven.push_back(name);
    }
  }
  usage.resources = std::move(live->resources);
  usage.unproven = std::move(live->unproven);
  std::erase_if(usage.accesses, [&usage](const Access& access) {
    return !access.resource.empty() && !has_namesake(usage.resources, access.resource);
  });
}

}  // namespace core
