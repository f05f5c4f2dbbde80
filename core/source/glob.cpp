#include "core/source/glob.hpp"

#include <algorithm>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/source/wildcard.hpp"

namespace core {

Glob::Glob(std::string_view pattern, bool ignores_case)
    : only_folders_(pattern.ends_with('/')), ignores_case_(ignores_case) {
  if (only_folders_) pattern.remove_suffix(1);
  if (!pattern.contains('/')) parts_.emplace_back("**");
  for (const std::string_view part : split(pattern, '/')) {
    if (!part.empty() && part != ".") parts_.emplace_back(part);
  }
  // `a/**` is everything in a, and not a itself.
  if (!parts_.empty() && parts_.back() == "**") parts_.emplace_back("*");
}

bool Glob::matches(std::string_view path, bool is_folder) const {
  if (only_folders_ && !is_folder) return false;
  const std::vector<std::string_view> names = split(path, '/');
  // After each part: for each count of leading names, whether the parts so far can match just those.
  std::vector<bool> reached(names.size() + 1);
  reached[0] = true;
  for (const std::string& part : parts_) {
    if (part == "**") {
      std::fill(std::ranges::find(reached, true), reached.end(), true);
      continue;
    }
    for (std::size_t at = names.size(); at > 0; --at) {
      reached[at] = reached[at - 1] && matches_wildcard(part, names[at - 1], ignores_case_);
    }
    reached[0] = false;
  }
  return reached.back();
}

bool Glob::covers(std::string_view path) const {
  for (std::size_t end = path.find('/'); end != std::string_view::npos; end = path.find('/', end + 1)) {
    if (matches(path.substr(0, end), true)) return true;
  }
  return matches(path, false);
}

std::vector<Glob> globs_of_setting(std::string_view pattern) {
  constexpr std::size_t max_alternatives = 1000;
  std::vector<Glob> globs;
  std::vector<std::string> pending{with_forward_slashes(pattern)};
  while (!pending.empty() && globs.size() < max_alternatives) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    const std::size_t close = next.find('}');
    const std::size_t open = close == std::string::npos ? close : next.rfind('{', close);
    if (open == std::string::npos) {
      globs.emplace_back(next, true);
      continue;
    }
    for (const std::string_view choice : split(std::string_view{next}.substr(open + 1, close - open - 1), ','))
      pending.push_back(next.substr(0, open).append(choice).append(next, close + 1));
  }
  return globs;
}

}  // namespace core
