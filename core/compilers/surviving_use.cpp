#include "core/compilers/surviving_use.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/spirv/optimiser.hpp"
#include "core/spirv/usage.hpp"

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
  }
}

std::optional<EntryUsage> usage_once_optimised(std::span<const std::uint32_t> module) {
  const std::optional<std::vector<std::uint32_t>> words = spirv::optimised(module);
  if (!words) return std::nullopt;
  Result<std::vector<EntryUsage>> all = spirv::usage_of(*words);
  return all && all->size() == 1 ? std::optional{std::move(all->front())} : std::nullopt;
}

}  // namespace

void keep_surviving_use(EntryUsage& usage, std::span<const std::uint32_t> module, Language language) {
  std::optional<EntryUsage> live = usage.resources.empty() ? usage : usage_once_optimised(module);
  if (language == Language::hlsl) {
    move_increments_to_counters(usage);
    if (live) move_increments_to_counters(*live);
  }
  usage.may_have_dead_code = !live;
  if (!live) return;
  usage.resources = std::move(live->resources);
  std::erase_if(usage.accesses, [&usage](const Access& access) {
    return !access.resource.empty() &&
           !std::ranges::contains(usage.resources, without_id(access.resource), without_id);
  });
}

}  // namespace core
