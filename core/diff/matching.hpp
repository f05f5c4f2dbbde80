#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace core {

/// Pairs the items of an old list with those of a new one, in passes from the strongest evidence to the
/// weakest.
template <class T>
class Matching {
 public:
  Matching(std::span<const T> before, std::span<const T> after)
      : before_(before), after_(after), old_of_(after.size()), new_of_(before.size()) {}

  /// Pairs, in order, those that are still single and have the same key. An empty key pairs with nothing.
  void by(const auto& key_of) {
    std::multimap<std::string, const T*> single;
    for (const T& item : before_) {
      if (new_of(item) == nullptr) single.emplace(key_of(item), &item);
    }
    for (const T& item : after_) {
      if (old_of(item) != nullptr) continue;
      const std::string key = key_of(item);
      const auto found = single.lower_bound(key);
      if (key.empty() || found == single.end() || found->first != key) continue;
      old_of_[&item - after_.data()] = found->second;
      new_of_[found->second - before_.data()] = &item;
      single.erase(found);
    }
  }

  // Null for an item that is single.
  [[nodiscard]] const T* old_of(const T& item) const { return old_of_[&item - after_.data()]; }
  [[nodiscard]] const T* new_of(const T& item) const { return new_of_[&item - before_.data()]; }

 private:
  std::span<const T> before_;
  std::span<const T> after_;
  std::vector<const T*> old_of_;
  std::vector<const T*> new_of_;
};

}  // namespace core
