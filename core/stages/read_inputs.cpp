#include "core/stages/read_inputs.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "core/model/language_traits.hpp"
#include "core/sema/body.hpp"
#include "core/sema/mentions.hpp"
#include "core/sema/reachability.hpp"

namespace core {
namespace {

using Unread = std::unordered_multimap<std::string_view, Varying*>;

/// In order. Under static use, code counts even if nothing calls it.
std::vector<ItemId> code_of(std::string_view entry_point, const Unread& unread, const Declarations& source) {
  if (traits_of(source.options().language).has_static_use)
    return items_mentioning(source, [&](TokenIndex at) { return unread.contains(source.token(at).text); });
  std::vector<ItemId> items;
  for (const std::size_t index : reach_of(source, entry_point).functions)
    items.push_back(source.functions[index].item);
  return items;
}

void mark_read_in(const Body& body, Unread& unread, const Declarations& source) {
  for (const Reference& reference : body.references()) {
    if (reference.is_declaration || reference.resolution != Resolution::symbol) continue;
    const auto [first, last] = unread.equal_range(source.token(reference.token).text);
    for (auto each = first; each != last;) {
      each->second->is_read = each->second->range == body.symbols()[reference.symbol].name_token().range;
      each = each->second->is_read ? unread.erase(each) : std::next(each);
    }
  }
}

}  // namespace

void mark_read_inputs(std::span<Varying> inputs, const Declarations& source, std::string_view entry_point) {
  Unread unread;
  for (Varying& input : inputs) unread.emplace(input.name, &input);
  if (unread.empty()) return;
  const auto is_unread = [&unread](const Token& token) {
    return token.is_name() && unread.contains(token.text);
  };
  // The entry point comes last and reads the most, so few other bodies need to be checked.
  for (const ItemId item : code_of(entry_point, unread, source) | std::views::reverse) {
    if (unread.empty()) break;
    if (std::ranges::any_of(source.items[item].node.tokens(), is_unread))
      mark_read_in(body_of(source, item), unread, source);
  }
}

}  // namespace core
