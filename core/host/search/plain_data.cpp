#include "core/host/search/plain_data.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/text.hpp"

namespace core {
namespace {

bool is_handle_or_container(std::string_view type) {
  const bool is_vulkan_data = is_one_of(type, {"VkBool32", "VkDeviceAddress", "VkDeviceSize"}) ||
                              type.contains("Indirect") || type.starts_with("VkExtent") ||
                              type.starts_with("VkOffset") || type.contains("Matrix");
  return (type.starts_with("Vk") && !is_vulkan_data) ||
         is_one_of(type,
                   {"Arc",      "Box",      "ComPtr",     "Dictionary", "HashMap",    "List",          "Option",
                    "Rc",       "String",   "Vec",        "atomic",     "deque",      "function",      "map",
                    "mutex",    "optional", "shared_ptr", "string",     "unique_ptr", "unordered_map", "vector",
                    "weak_ptr", "wstring"});
}

}  // namespace

std::vector<IndexedStruct> plain_data_structs(std::span<const HostFile* const> files) {
  std::vector<IndexedStruct> plain;
  std::unordered_set<std::string_view> rejected;  // names that no struct in `plain` has any more
  for (const HostFile* file : files) {
    for (const ScannedStruct& each : file->structs) plain.push_back({file, &each});
  }
  const auto holds_other = [&rejected](const IndexedStruct& each) {
    return std::ranges::any_of(each.scanned->members, [&rejected](const ScannedMember& member) {
      return member.is_pointer || is_handle_or_container(member.type) || rejected.contains(member.type);
    });
  };
  for (;;) {
    const auto others = std::ranges::stable_partition(plain, std::not_fn(holds_other));
    if (others.empty()) return plain;
    for (const IndexedStruct& each : others) rejected.insert(each.scanned->name);
    plain.erase(others.begin(), others.end());
    for (const IndexedStruct& each : plain) rejected.erase(each.scanned->name);
    rejected.erase("");
  }
}

}  // namespace core
