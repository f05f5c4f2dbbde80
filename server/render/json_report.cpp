// The names here are public: docs/cli.md lists them. Add freely; never rename or remove.
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/layout/packing_comparison.hpp"
#include "core/rules/rule.hpp"
#include "server/render/host_text.hpp"
#include "server/render/report.hpp"

namespace server {
namespace {

using Json = nlohmann::ordered_json;
using core::Bytes;

template <class T>
Json or_null(const std::optional<T>& value) {
  if (!value) return nullptr;
  if constexpr (std::is_enum_v<T>) {
    return name_of(*value);
  } else {
    return *value;
  }
}

Json members_json(const core::TypeLayout& layout, std::optional<Bytes> base) {
  Json members = Json::array();
  for (const core::MemberLayout& member : layout.members) {
    const core::TypeLayout& type = *member.layout;
    const std::optional<Bytes> offset =
        base && member.offset ? std::optional{*base + *member.offset} : std::nullopt;
    Json entry{{"name", member.field->name},
               {"type", type.type->name},
               {"offset", or_null(offset)},
               {"size", or_null(type.size)},
               {"alignment", or_null(member.alignment)},
               {"padding", or_null(member.padding_after)}};
    if (type.element || type.stride) entry["stride"] = or_null(type.stride);
    const core::TypeLayout& inner = type.innermost();
    if (inner.stride) {
      entry["matrix_stride"] = *inner.stride;
      entry["row_major"] = inner.row_major;
    }
    if (member.first_bit) entry["bits"] = {{"first", *member.first_bit}, {"count", *member.field->bit_width}};
    if (!member.offset) entry["unknown"] = member.why_unknown;
    if (inner.type->kind == core::TypeKind::structure) entry["members"] = members_json(inner, offset);
    members.push_back(std::move(entry));
  }
  return members;
}

Json layout_json(const core::BufferLayout& buffer) {
  Json layout{{"name", buffer.name},
              {"rule", buffer.packing},
              {"rule_origin", buffer.packing_origin},
              {"size", or_null(buffer.size)}};
  if (!buffer.size) layout["unknown"] = buffer.root->why_unknown;
  layout["members"] = members_json(*buffer.root, 0);
  return layout;
}

Json resource_json(const Report& report, const core::Resource& resource) {
  const core::SourceRange& range = resource.name_range;
  const core::Slot& slot = resource.slot;
  Json entry{{"name", resource.name},
             {"kind", name_of(resource.kind)},
             {"type", resource.type_name},
             {"file", range ? Json(report.paths->of(*range.file)) : Json()},
             {"line", range ? Json(range.file->line_of(range.begin)) : Json()},
             {"class", or_null(slot.slot_class)},
             {"space", or_null(slot.space)},
             {"index", or_null(slot.index)},
             {"count", or_null(slot.count)},
             {"automatic", slot.automatic},
             {"heap", slot.is_in_heap},
             {"referenced", or_null(resource.referenced)},
             {"used", or_null(resource.used)}};
  if (resource.image) {
    entry["format"] = resource.image->format.empty() ? Json() : Json(resource.image->format);
    entry["format_origin"] = resource.image->origin.empty() ? Json() : Json(resource.image->origin);
  }
  if (!slot.note.empty()) entry["note"] = slot.note;
  if (!resource.entry_point.empty()) entry["entry_point"] = resource.entry_point;
  if (resource.lowering) {
    entry["lowering"] = name_of(resource.lowering->kind);
    entry["lowered"] = resource.lowering->declaration;
    if (!resource.lowering->note.empty()) entry["lowering_note"] = resource.lowering->note;
  }
  if (resource.layout) entry["layout"] = layout_json(*resource.layout);
  return entry;
}

Json twins_json(const Report& report, const core::ShaderFacts& shader, const core::Resource& buffer) {
  Json twins = Json::array();
  for (const core::HostPair& pair : shader.host_pairs) {
    if (!pair.layout || &shader.resources[pair.resource] != &buffer) continue;
    twins.push_back({{"name", pair.name},
                     {"file", report.paths->of({pair.source.path, ""})},
                     {"type", pair.type},
                     {"size", pair.host ? Json(pair.host->size) : Json()},
                     {"verdict", verdict_of(pair)}});
    if (pair.is_found()) twins.back()["evidence"] = pair.evidence;
    if (!pair.why_unchecked.empty()) twins.back()["unknown"] = pair.why_unchecked;
  }
  return twins.empty() ? Json() : twins;
}

Json loads_json(const Report& report, const core::ShaderFacts& shader) {
  Json loads = Json::array();
  for (const core::HostLoad& load : shader.host_loads) {
    const char* verdict = load.agrees ? "agrees" : "differs";
    loads.push_back({{"file", report.paths->of({load.path, ""})},
                     {"line", load.line},
                     {"entry_point", load.entry_point.empty() ? Json() : Json(load.entry_point)},
                     {"verdict", load.why_unchecked.empty() ? verdict : "unchecked"}});
    if (!load.why_unchecked.empty()) loads.back()["unknown"] = load.why_unchecked;
  }
  return loads;
}

Json related_json(const Report& report, const core::Finding& finding) {
  Json list = Json::array();
  for (const auto& [range, message] : finding.related) {
    const core::LineColumn start = range.file->position_of(range.begin);
    list.push_back({{"file", report.paths->of(*range.file)},
                    {"line", start.line},
                    {"column", start.column},
                    {"message", message}});
  }
  return list;
}

Json findings_json(const Report& report, std::span<const core::Finding> findings) {
  Json list = Json::array();
  for (const core::Finding& finding : findings) {
    const core::SourceFile& file = *finding.range.file;
    const core::LineColumn start = file.position_of(finding.range.begin);
    const core::LineColumn end = file.position_of(finding.range.end);
    Json targets = Json::array();
    for (const core::Target target : finding.targets) targets.push_back(name_of(target));
    list.push_back({{"rule", finding.rule},
                    {"severity", name_of(finding.severity)},
                    {"message", finding.message},
                    {"file", report.paths->of(file)},
                    {"line", start.line},
                    {"column", start.column},
                    {"end_line", end.line},
                    {"end_column", end.column},
                    {"targets", std::move(targets)},
                    {"variants", finding.variants}});
    if (!finding.related.empty()) list.back()["related"] = related_json(report, finding);
  }
  return list;
}

Json access_json(const Report& report, const core::ShaderFacts& shader, const core::TracedAccess& traced) {
  const core::Access& access = traced.access;
  const core::Resource* resource = traced.resource ? &shader.resources[*traced.resource] : nullptr;
  Json indices = Json::array();
  for (const std::optional<std::uint64_t>& index : access.indices) indices.push_back(or_null(index));
  Json entry{{"file", traced.line ? Json(report.paths->of(*traced.line.file)) : Json()},
             {"line", access.line == 0 ? Json() : Json(access.line)},
             {"function", access.function},
             {"resource", resource != nullptr ? Json(resource->name) : Json()},
             {"mode", name_of(access.mode)},
             {"indices", std::move(indices)},
             {"nonuniform", access.nonuniform},
             {"first_invocation", access.first_invocation}};
  if (resource != nullptr && resource->image)
    entry["format"] = resource->image->format.empty() ? Json() : Json(resource->image->format);
  return entry;
}

Json root_signature_json(const core::RootSignature& signature) {
  Json parameters = Json::array();
  for (const core::RootParameter& parameter : signature.parameters) {
    parameters.push_back({{"index", or_null(parameter.index)},
                          {"text", parameter.text},
                          {"visibility", name_of(parameter.visibility)},
                          {"cost", parameter.cost}});
  }
  return {{"cost", signature.cost()}, {"parameters", std::move(parameters)}};
}

Json memory_json(const core::EntryUse& use) {
  Json all = Json::array();
  for (const core::MemoryUse& memory : use.memory) {
    all.push_back(
        {{"kind", name_of(memory.kind)}, {"size", or_null(memory.size)}, {"limit", or_null(memory.limit)}});
    if (!memory.note.empty()) all.back()["note"] = memory.note;
  }
  return all;
}

Json entry_json(const Report& report, const core::ShaderFacts& shader, const core::EntryPoint& point,
                const core::EntryUse& use) {
  Json entry{{"name", point.name},
             {"stage", or_null(point.stage)},
             {"compiled", use.is_proven},
             {"root_signature", use.root_signature ? root_signature_json(*use.root_signature) : Json()},
             {"memory", memory_json(use)},
             {"ranges", use.ranges ? Json::array() : Json()},
             {"accesses", use.accesses ? Json::array() : Json()}};
  for (const core::SlotRange& range : use.ranges.value_or(std::vector<core::SlotRange>{}))
    entry["ranges"].push_back({{"class", name_of(range.slot_class)},
                               {"space", range.space},
                               {"index", range.index},
                               {"count", range.count}});
  for (const core::TracedAccess& traced : use.accesses.value_or(std::vector<core::TracedAccess>{})) {
    // One line can be reached from several callers.
    Json access = access_json(report, shader, traced);
    if (!std::ranges::contains(entry["accesses"], access)) entry["accesses"].push_back(std::move(access));
  }
  return entry;
}

Json comparisons_json(const core::ShaderFacts& shader) {
  Json all = Json::array();
  for (const core::PackingComparison& comparison : compare_own_types(shader)) {
    Json groups = Json::array();
    for (const core::PackingComparison::Group& group : comparison.groups) {
      Json rules = Json::array();
      for (const core::Packing packing : group.packings) rules.push_back(name_of(packing));
      groups.push_back({{"rules", std::move(rules)},
                        {"size", or_null(group.size)},
                        {"members", members_json(*group.layout, 0)}});
    }
    all.push_back({{"name", comparison.name}, {"groups", std::move(groups)}});
  }
  return all;
}

Json unit_json(const Report& report, const core::ShaderFacts& shader) {
  Json unit{{"file", report.paths->of(*shader.file)},
            {"language", name_of(shader.language)},
            {"target", name_of(shader.target)},
            {"variant", shader.variant.empty() ? Json() : Json(shader.variant)},
            {"incomplete", shader.doubt.empty() ? Json() : Json(shader.doubt)},
            {"assumptions", Json::array()},
            {"resources", Json::array()},
            {"entry_points", Json::array()}};
  for (const core::Assumption& assumption : shader.assumptions) {
    unit["assumptions"].push_back(
        {{"subject", assumption.subject}, {"value", assumption.value}, {"origin", assumption.origin}});
  }
  for (const core::Resource& resource : shader.resources) {
    unit["resources"].push_back(resource_json(report, resource));
    if (resource.layout) unit["resources"].back()["host"] = twins_json(report, shader, resource);
  }
  for (const auto& [entry, use] : std::views::zip(shader.entry_points, shader.uses))
    unit["entry_points"].push_back(entry_json(report, shader, entry, use));
  unit["host_loads"] = loads_json(report, shader);
  if (report.packing) unit["structs"] = Json::array();
  for (const core::BufferLayout& layout :
       report.packing ? loose_structs(shader, *report.packing) : std::vector<core::BufferLayout>{})
    unit["structs"].push_back(layout_json(layout));
  if (report.compares_packings) unit["comparisons"] = comparisons_json(shader);
  unit["findings"] = findings_json(report, core::rules::run_rules_on(shader, report.shaders));
  return unit;
}

std::string printed(const Json& report) {
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string inspect_json_units(const Report& report) {
  std::string text;
  for (const core::ShaderFacts& shader : report.shaders) {
    const std::string unit = printed(unit_json(report, shader));
    text += text.empty() ? "    " : ",\n    ";
    text += core::join(core::split(std::string_view{unit}.substr(0, unit.size() - 1), '\n'), "\n    ");
  }
  return text;
}

std::string lint_json(const Report& report, std::span<const core::Finding> findings) {
  return printed({{"version", 1},
                  {"files", report.file_count},
                  {"not_compiled", report.not_compiled_count},
                  {"skipped", report.skipped},
                  {"errors", std::vector<std::string>(std::from_range, report.errors)},
                  {"findings", findings_json(report, findings)}});
}

}  // namespace server
