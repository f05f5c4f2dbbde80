#include "tests/corpus/changes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/base/text.hpp"

namespace corpus {
namespace {

using Json = nlohmann::json;

/// Empty for an item that has nothing to be known by.
std::string label_of(const Json& item) {
  if (item.contains("name") && item["name"].is_string()) return item["name"];
  std::vector<std::string> parts;
  for (const char* key : {"title", "subject", "rule", "file", "line", "target", "variant", "position"}) {
    if (item.contains(key) && !item[key].is_null())
      parts.push_back(item[key].is_string() ? item[key].get<std::string>() : item[key].dump());
  }
  return core::join(parts, " ");
}

class ChangeFinder {
 public:
  /// Null stands for a value that is not there.
  void compare(const std::string& path, const Json* before, const Json* after) {
    if (before != nullptr && after != nullptr) {
      if (*before == *after) return;
      if (before->is_object() && after->is_object()) return compare_objects(path, *before, *after);
      if (before->is_array() && after->is_array()) return compare_lists(path, *before, *after);
    }
    const auto text = [](const Json* value) { return value != nullptr ? value->dump() : "nothing"; };
    lines_.push_back(fmt::format("{}: {} -> {}", path, text(before), text(after)));
  }

  std::vector<std::string> take() { return std::move(lines_); }

 private:
  void compare_objects(const std::string& path, const Json& before, const Json& after) {
    std::set<std::string> keys;
    for (const Json* side : {&before, &after}) {
      for (const auto& item : side->items()) keys.insert(item.key());
    }
    for (const std::string& key : keys) {
      compare(path.empty() ? key : fmt::format("{}.{}", path, key),
              before.contains(key) ? &before[key] : nullptr, after.contains(key) ? &after[key] : nullptr);
    }
  }

  void compare_lists(const std::string& path, const Json& before, const Json& after) {
    std::vector<const Json*> unmatched;
    for (const Json& item : after) unmatched.push_back(&item);
    const auto take_match = [&unmatched](const auto& matches) -> const Json* {
      const auto found = std::ranges::find_if(unmatched, matches);
      if (found == unmatched.end()) return nullptr;
      const Json* match = *found;
      unmatched.erase(found);
      return match;
    };

    // Equal items first, so that only changed ones are left to share a label.
    std::vector<const Json*> matches;
    for (const Json& item : before)
      matches.push_back(take_match([&](const Json* other) { return *other == item; }));
    for (std::size_t at = 0; at < before.size(); ++at) {
      if (matches[at] != nullptr) continue;
      const std::string label = label_of(before[at]);
      matches[at] = take_match([&](const Json* other) { return label_of(*other) == label; });
      compare(fmt::format("{}[{}]", path, label), &before[at], matches[at]);
    }
    for (const Json* added : unmatched) compare(fmt::format("{}[{}]", path, label_of(*added)), nullptr, added);
    std::erase(matches, nullptr);
    if (!std::ranges::is_sorted(matches)) lines_.push_back(path + ": the order changed");
  }

  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> changes_between(const Json& before, const Json& after) {
  ChangeFinder finder;
  finder.compare("", &before, &after);
  return finder.take();
}

}  // namespace corpus
