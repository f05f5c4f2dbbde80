#include <fmt/format.h>

#include "core/layout/struct_uses.hpp"
#include "core/rules/rule.hpp"
#include "tests/corpus/measures.hpp"

namespace corpus {
namespace {

/// Why some offset is unknown, or empty.
std::string gap_in_layouts(const core::ShaderFacts& shader) {
  if (!shader.doubt.empty() && !shader.doubt.contains("is missing")) return shader.doubt;
  for (const core::StructUse& use : struct_uses(shader)) {
    for (const core::MemberLayout& member : use.layout->members) {
      if (!member.offset) return fmt::format("{}: {}", member.field->name, member.why_unknown);
    }
  }
  return {};
}

/// Why some slot that the source decides is unknown, or empty.
std::string gap_in_slots(const core::ShaderFacts& shader) {
  for (const core::Resource& resource : shader.resources) {
    const core::Slot& slot = resource.slot;
    const bool has_none =
        slot.note.contains("unused") || slot.note.contains("no buffer") || slot.note.contains("application");
    if (slot.slot_class && !slot.index && !has_none) return fmt::format("{}: {}", resource.name, slot.note);
  }
  return shader.doubt;
}

}  // namespace

void print_share(std::string_view what, const Verdicts& short_of_it, std::size_t total) {
  fmt::println("{}: {} of {}", what, total - short_of_it.size(), total);
  for (const auto& [path, why] : short_of_it) fmt::println("  {}: {}", shown_path(path), why);
}

void measure_coverage(std::span<const core::ShaderFacts> shaders, std::size_t file_count) {
  Verdicts errors;
  Verdicts warnings;
  Verdicts limited;
  Verdicts layouts;
  Verdicts slots;
  for (const core::ShaderFacts& shader : shaders) {
    const core::Path& path = shader.file->path();
    for (const core::Finding& finding : core::rules::run_rules({&shader, 1})) {
      const std::string text =
          fmt::format("{}:{}: {} {}", finding.range.file->path().name(),
                      finding.range.file->line_of(finding.range.begin), finding.message, shader.variant);
      if (finding.severity == core::Severity::error) errors.emplace(path, text);
      if (finding.severity == core::Severity::warning) warnings.emplace(path, text);
      if (finding.rule == core::rules::checks_limited().name) limited.emplace(path, text);
    }
    if (const std::string gap = gap_in_layouts(shader); !gap.empty()) layouts.emplace(path, gap);
    if (const std::string gap = gap_in_slots(shader); !gap.empty()) slots.emplace(path, gap);
  }
  fmt::println("files: {}; units: {}", file_count, shaders.size());
  print_share("no error", errors, file_count);
  print_share("no warning", warnings, file_count);
  print_share("fully checked", limited, file_count);
  print_share("every offset known", layouts, file_count);
  print_share("every slot known", slots, file_count);
}

}  // namespace corpus
