#include "core/host/common/host_answers.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

/// Whether it has the name, inside those scopes in that order, with or without others between them.
bool goes_by(const QualifiedName& name, std::span<const std::string> wanted) {
  if (wanted.empty() || name.back() != wanted.back()) return false;
  auto next = wanted.begin();
  for (const std::string& part : name) {
    if (next != wanted.end() && part == *next) ++next;
  }
  return next == wanted.end();
}

HostAnswer absence_in(const ParsedHost& file, std::span<const DeclaredType> declared,
                      const std::string& wanted) {
  HostAnswer answer{.name = wanted,
                    .why_unknown = fmt::format("{} has no type of that name", file.path.name())};
  std::vector<std::string_view> known;
  for (const DeclaredType& each : declared) known.emplace_back(each.name.back());
  HostNode error;
  file.tree.root().walk([&error](const HostNode& node) {
    if (!node.has_error() || (error && node.begin() >= error.end())) return false;
    error = node;
    return node.kind() != "ERROR";
  });
  if (const std::string_view meant = closest(wanted, known); !meant.empty()) {
    answer.why_unknown += fmt::format(": did you mean '{}'?", meant);
  } else if (error) {
    answer.why_unknown += fmt::format(", and has a syntax error on line {}", error.line());
  }
  answer.is_absent = !error;
  return answer;
}

}  // namespace

QualifiedName split_qualified(std::string_view written) {
  QualifiedName name;
  while (true) {
    const std::size_t end = std::min(written.find("::"), written.find('.'));
    name.emplace_back(written.substr(0, end));
    if (end == std::string_view::npos) return name;
    written.remove_prefix(end + (written[end] == '.' ? 1 : 2));
  }
}

HostAnswer answer_among(std::span<const DeclaredType> declared, const std::string& wanted,
                        const ParsedHost& file) {
  QualifiedName name = split_qualified(wanted);
  const bool is_whole = name.front().empty();
  if (is_whole) name.erase(name.begin());
  std::vector<const DeclaredType*> found;
  for (const DeclaredType& each : declared) {
    if (is_whole ? each.name == name : goes_by(each.name, name)) found.push_back(&each);
  }
  const auto is_exact = [&name](const DeclaredType* each) { return each->name == name; };
  if (std::ranges::any_of(found, is_exact)) std::erase_if(found, std::not_fn(is_exact));
  if (found.empty()) return absence_in(file, declared, wanted);
  const DeclaredType& first = *found.front();
  if (found.size() > 1) {
    const auto describe = [](const DeclaredType* each) {
      return fmt::format("{} at {}", join(each->name, "::"), each->identifier.place());
    };
    return {.name = wanted,
            .why_unknown = fmt::format(
                "the name could mean {}: {}", join_some(found | std::views::transform(describe), 4),
                first.name == found[1]->name ? "give them different names" : "write it with its scope")};
  }
  Result<SizedType> sized = first.lay_out();
  if (!sized) return {.name = wanted, .why_unknown = sized.error().message};
  sized->type.type_name = first.name.back();
  return {.name = wanted, .type = declared_at(std::move(*sized), wanted, first.identifier).type};
}

}  // namespace core
