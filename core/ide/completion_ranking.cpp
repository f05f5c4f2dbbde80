// A score is a sum of evidence. The strongest is the file itself: people write again what they have just
// written, and after the same token as then.
#include "core/ide/completion_ranking.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/text.hpp"

namespace core {
namespace {

constexpr bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
constexpr char in_lower_case(char letter) {
  return is_capital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool starts_part(std::string_view word, std::size_t at) {
  if (at == 0 || word[at - 1] == '_' || word[at - 1] == ':') return true;
  const bool ends_acronym = at + 1 < word.size() && word[at + 1] >= 'a';
  return is_capital(word[at]) && (!is_capital(word[at - 1]) || ends_acronym);
}

/// Each letter follows the one before it, or starts a part of the word.
bool matches_parts(std::string_view typed, std::string_view word) {
  // Bit n says that the first n letters have been found: anywhere, or ending just here.
  if (typed.size() >= 64) return false;
  std::uint64_t found = 1;
  std::uint64_t running = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const std::uint64_t open = starts_part(word, at) ? found : running;
    running = 0;
    for (std::size_t count = 0; count < typed.size() && (open >> count) != 0; ++count) {
      if (((open >> count) & 1U) != 0 && in_lower_case(typed[count]) == in_lower_case(word[at]))
        running |= std::uint64_t{2} << count;
    }
    found |= running;
  }
  return ((found >> typed.size()) & 1U) != 0;
}

struct WrittenUses {
  std::uint32_t count = 0;
  double nearness = 0;  // of the nearest, from 0 to 1
  bool follows_same_token = false;
};

using UsesByLabel = std::unordered_map<std::string_view, WrittenUses>;

void count_uses(UsesByLabel& uses, const SourceRange& typed, Tokens written) {
  constexpr std::ptrdiff_t window = 5000;  // tokens on either side
  constexpr double half_way = 100;         // tokens
  const std::ptrdiff_t here =
      std::ranges::lower_bound(written, typed.begin, {}, [](const Token& token) { return token.range.begin; }) -
      written.begin();
  const auto text_at = [written](std::ptrdiff_t at) { return at >= 0 ? written[at].text : std::string_view{}; };
  const bool is_member = text_at(here - 1) == ".";
  // For a member, what counts is the name before the dot.
  const std::ptrdiff_t context = is_member ? 2 : 1;
  for (std::ptrdiff_t at = std::max<std::ptrdiff_t>(here - window, 0);
       at < std::min(here + window, std::ssize(written)); ++at) {
    if (!written[at].is_name() || written[at].range.begin == typed.begin) continue;
    const auto found = uses.find(written[at].text);
    if (found == uses.end() || is_member != (text_at(at - 1) == ".")) continue;
    const auto distance = static_cast<double>(at < here ? here - at : 2 * (at - here));
    ++found->second.count;
    found->second.nearness = std::max(found->second.nearness, half_way / (half_way + distance));
    found->second.follows_same_token |= text_at(at - context) == text_at(here - context);
  }
}

double score_of(const Candidate& candidate, PrefixMatch match, const WrittenUses& uses) {
  static constexpr std::array by_match{0.0, 0.0, 12.0, 16.0};
  static constexpr std::array by_reach{0.0, 1.0, 2.0, 2.5, 2.5, 3.5, 30.0};
  return by_match.at(std::to_underlying(match)) + by_reach.at(std::to_underlying(candidate.reach)) +
         2.5 * candidate.fit + 3 * uses.nearness + 0.7 * std::log1p(uses.count) +
         (uses.follows_same_token ? 1.5 : 0);
}

}  // namespace

PrefixMatch match_of(std::string_view typed, std::string_view word) {
  if (word.starts_with(typed)) return PrefixMatch::exact;
  if (word.size() < typed.size()) return PrefixMatch::none;
  if (std::ranges::equal(typed, word.substr(0, typed.size()), {}, in_lower_case, in_lower_case))
    return PrefixMatch::other_case;
  return matches_parts(typed, word) ? PrefixMatch::parts : PrefixMatch::none;
}

void rank_candidates(std::vector<Candidate>& candidates, const SourceRange& typed, Tokens written,
                     std::size_t count) {
  UsesByLabel uses;
  std::vector<std::pair<double, Candidate*>> scored;
  for (Candidate& candidate : candidates) {
    if (uses.try_emplace(candidate.label).second) scored.emplace_back(0, &candidate);
  }
  count_uses(uses, typed, written);
  for (auto& [score, candidate] : scored)
    score = score_of(*candidate, match_of(typed.text(), candidate->label), uses[candidate->label]);
  // Among equals, members and words keep their own order, and of other names the shorter goes first.
  const auto key_of = [](const std::pair<double, Candidate*>& each) {
    const Candidate& candidate = *each.second;
    const bool is_ordered = candidate.reach == CompletionReach::member ||
                            candidate.kind == CompletionKind::keyword ||
                            candidate.kind == CompletionKind::value;
    const std::string_view label = is_ordered ? std::string_view{} : candidate.label;
    return std::tuple{-each.first, label.size(), label, &candidate};
  };
  const auto end = scored.begin() + static_cast<std::ptrdiff_t>(std::min(count, scored.size()));
  std::ranges::partial_sort(scored, end, {}, key_of);
  std::vector<Candidate> best;
  for (auto each = scored.begin(); each != end; ++each) best.push_back(std::move(*each->second));
  candidates = std::move(best);
}

}  // namespace core
