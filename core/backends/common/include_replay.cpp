#include "core/backends/common/include_replay.hpp"

#include <algorithm>

namespace core {

IncludeReplay::IncludeReplay(const std::vector<FoundInclude>& includes) {
  for (const FoundInclude& each : includes)
    answers_[{each.name, each.is_angled ? Path{} : each.includer}].paths.push_back(each.path);
}

std::optional<Path> IncludeReplay::next_quoted(const std::string& name, const Path& includer) {
  const auto found = answers_.find({name, includer});
  if (found == answers_.end()) return std::nullopt;
  Answers& answers = found->second;
  // A session that is kept between edits asks again.
  return answers.paths[std::min(answers.given++, answers.paths.size() - 1)];
}

}  // namespace core
