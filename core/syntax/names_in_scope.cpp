#include "core/syntax/names_in_scope.hpp"

#include <algorithm>
#include <utility>

namespace core {

void NamesInScope::add(std::string_view name, Denotes meaning) {
  if (!name.empty()) push(name, meaning);
}

void NamesInScope::add_unseen() { push({}, Denotes::unknown); }

std::optional<Denotes> NamesInScope::find(std::string_view name) const {
  const std::size_t position = std::max(nearest(name), nearest({}));
  return position > 0 ? std::optional{entries_[position - 1].meaning} : std::nullopt;
}

void NamesInScope::push(std::string_view name, Denotes meaning) {
  const std::size_t hidden = std::exchange(nearest_[name], entries_.size() + 1);
  entries_.emplace_back(name, meaning, hidden);
}

void NamesInScope::keep_first(std::size_t count) {
  for (; entries_.size() > count; entries_.pop_back()) nearest_[entries_.back().name] = entries_.back().hidden;
}

std::size_t NamesInScope::nearest(std::string_view name) const {
  const auto found = nearest_.find(name);
  return found != nearest_.end() ? found->second : 0;
}

}  // namespace core
