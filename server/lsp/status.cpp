#include <ranges>

#include "core/sema/directives.hpp"
#include "server/lsp/features.hpp"

namespace server {
namespace {

using protocol::Json;

/// Those that no target reads.
std::vector<core::LineSpan> inactive_everywhere(const Document& document) {
  std::optional<std::vector<core::LineSpan>> common;
  for (const core::Unit& unit : document.units) {
    const std::vector<core::LineSpan> own = inactive_lines(*unit.declarations, *unit.file);
    if (!common) common = own;
    std::vector<core::LineSpan> both;
    for (auto a = common->cbegin(), b = own.cbegin(); a != common->cend() && b != own.cend();) {
      const core::LineSpan overlap{std::max(a->first, b->first), std::min(a->last, b->last)};
      if (overlap.first <= overlap.last) both.push_back(overlap);
      ++(a->last < b->last ? a : b);
    }
    common = std::move(both);
  }
  return common.value_or(std::vector<core::LineSpan>{});
}

}  // namespace

Json status_of(const Document& document, const EditorSettings& settings) {
  Json status{{"uri", document.uri}, {"targets", Json::array()}, {"inactive", Json::array()}};
  if (document.units.empty()) return status;
  const core::Unit& first = document.units.front();
  for (const core::Unit& unit : document.units) {
    const Json name = name_of(unit.target());
    if (!std::ranges::contains(status["targets"], name)) status["targets"].push_back(name);
  }
  if (!first.variant.empty()) status["variant"] = first.variant;
  if (first.borrows_context()) status["context"] = first.declarations->main_file()->path().text();
  if (!settings.dims_inactive) return status;
  for (const core::LineSpan& span : inactive_everywhere(document))
    status["inactive"].push_back({{"startLine", span.first - 1}, {"endLine", span.last - 1}});
  return status;
}

}  // namespace server
