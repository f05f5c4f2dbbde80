#include "core/languages/hlsl/beyond_slang.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/languages/hlsl/macros.hpp"
#include "core/languages/language.hpp"
#include "core/sema/parser.hpp"

namespace core {
namespace {

bool is_work_graph_type(std::string_view name) {
  return name.contains("Node") && (name.ends_with("Record") || name.ends_with("Records") ||
                                   is_one_of(name, {"NodeOutput", "NodeOutputArray", "EmptyNodeInput",
                                                    "EmptyNodeOutput", "EmptyNodeOutputArray"}));
}

bool is_subobject_type(std::string_view name) {
  return is_one_of(name, {"GlobalRootSignature", "LocalRootSignature", "StateObjectConfig", "TriangleHitGroup",
                          "ProceduralPrimitiveHitGroup", "RaytracingShaderConfig", "RaytracingPipelineConfig",
                          "RaytracingPipelineConfig1", "SubobjectToExportsAssociation"});
}

/// In any namespace.
bool names_type(const Declarations& source, std::string_view name) {
  return source.symbols.type(name, "") ||
         std::ranges::contains(source.symbols.types | std::views::keys, name, unqualified);
}

/// A feature that one of its words gives away.
std::string_view feature_at(const Declarations& source, TokenIndex at) {
  const Token& word = source.token(at);
  const Token& next = source.token(at + 1);
  if (word.is("template") && next.is("<")) return "templates";
  if (word.is("operator") && (!next.is_name() || source.token(at + 2).is("("))) return "operator overloading";
  if (word.is("ResourceDescriptorHeap") || word.is("SamplerDescriptorHeap")) return "descriptor heaps";
  if (word.is("dx") && next.is("::")) return "the dx namespace";
  if (word.is("vk") && source.token(at + 2).text.starts_with("ext_")) return "inline SPIR-V";
  if (word.is("vk") && source.token(at + 2).text.starts_with("RawBuffer")) return "raw buffer addresses";
  if (word.is("auto") && next.is_name()) return "auto";
  const bool is_builtin_type = (is_subobject_type(word.text) || is_work_graph_type(word.text)) &&
                               !source.symbols.types.contains(std::string{word.text});
  if (is_builtin_type && (next.is_name() || next.is("<")))
    return is_subobject_type(word.text) ? "ray tracing subobjects" : "work graphs";
  return word.is("NodeLaunch") && next.is("(") ? "work graphs" : "";
}

/// Forms of declaration that Slang's parser stops at.
std::string_view declaration_at(const Declarations& source, TokenIndex at) {
  const Token& word = source.token(at);
  const Token& next = source.token(at + 1);
  const Token& after = source.token(at + 2);
  if (word.is("using") && !next.is("namespace")) return "using declarations";
  if (word.is("typedef") && (next.is("const") || (next.is("struct") && source.token(at + 3).is_name())))
    return "this typedef";
  if (word.is("struct") && next.is_name() && after.is_name()) return "`struct` before the name of a type";
  const bool follows_type = is_one_of(next.text, {"::", "("}) && source.token(at - 1).is_name() &&
                            (source.token(at - 1).is("void") || names_type(source, source.token(at - 1).text));
  if (follows_type && next.is("::")) return "members defined outside their struct";
  if (follows_type && next.is("(") && source.token(source.brackets.after(at + 1)).is("["))
    return "functions that return arrays";
  if (word.text.starts_with("Sampler") && next.is_name() && after.is("{"))
    return "sampler states in the source";
  return {};
}

bool is_qualifier_after_type(const Declarations& source, TokenIndex at) {
  const Token& word = source.token(at);
  if (!may_follow_type(word.text) || word.starts_line) return false;
  const Token& before = source.token(at - 1);
  return before.is(">") || before.is("void") ||
         (before.is_name() && !is_qualifier_keyword(before.text, Language::hlsl) &&
          names_type(source, before.text));
}

/// Smaller things that it stops at.
std::string_view detail_at(const Declarations& source, TokenIndex at) {
  const Token& word = source.token(at);
  const Token& next = source.token(at + 1);
  const Token& after = source.token(at + 2);
  if (next.is("<") && after.is(">") && !names_type(source, word.text)) return "empty annotations";
  if (is_qualifier_after_type(source, at)) return "`const` or `static` after the type";
  if (word.is("unsigned") && !next.text.starts_with("int")) return "unsigned without int";
  if (word.is("center") && next.is_name() && after.is_name()) return "the center modifier";
  if (is_one_of(word.text, {"if", "switch", "while"}) && next.is("(") && after.is_name() &&
      source.token(at + 3).is_name() && source.token(at + 4).is("=")) {
    return "a declaration in a condition";
  }
  if (next.is(":") && after.kind == TokenKind::number && is_one_of(source.token(at - 1).text, {";", "{"}) &&
      source.symbols.type(word.text, "")) {
    return "unnamed bit-fields";
  }
  return {};
}

Problem limited(const SourceRange& range, std::string_view construct) {
  return {ProblemKind::checks_limited, range,
          fmt::format("compile errors are not checked, and use is unknown: Slang, which checks HLSL here, does "
                      "not support {}. "
                      R"(Set "dxc" to check it with your own DXC)",
                      construct)};
}

}  // namespace

std::optional<Problem> beyond_slang(const Declarations& declarations) {
  for (TokenIndex at = 0; at < declarations.tokens.size(); ++at) {
    if (!declarations.tokens[at].is_name()) continue;
    std::string_view construct = feature_at(declarations, at);
    if (construct.empty()) construct = declaration_at(declarations, at);
    if (construct.empty()) construct = detail_at(declarations, at);
    if (!construct.empty()) return limited(declarations.tokens[at].range, construct);
  }
  if (declarations.effect_item) return limited(declarations.token(*declarations.effect_item).range, "effects");
  if (declarations.sources.feature_test)
    return limited(declarations.sources.feature_test, "`__has_include` and its kin");
  if (declarations.sources.depends_on_stage && lacks_dxc_profile(declarations.options())) {
    return Problem{
        ProblemKind::checks_limited, start_of(declarations),
        fmt::format(
            R"(compile errors are not checked: it tests {}, and its stage is unknown. Set "stage" in shadelens.json)",
            dxc_stage_macro)};
  }
  if (declarations.sources.include_cycle)
    return limited(declarations.sources.include_cycle, "headers that include each other");
  return std::nullopt;
}

bool is_built_into_dxc_only(std::string_view name) {
  static constexpr auto prefixes =
      names("__builtin_", "__FLT_", "__DBL_", "GatherCmp", "GetGroupWave", "RAY_FLAG_", "RAYQUERY_FLAG_",
            "RAYTRACING_PIPELINE_FLAG_", "HIT_KIND_");
  return std::ranges::any_of(prefixes, [name](std::string_view prefix) { return name.starts_with(prefix); }) ||
         name.ends_with("TriangleObjectPositions") || name.ends_with("ClusterID") ||
         is_one_of(name, {"AddUint64", "Barrier", "DebugBreak", "IsDebuggingEnabled",
                          "EvaluateAttributeCentroid", "isnormal", "GetRemainingRecursionLevels", "GatherRaw",
                          "sample", "mips", "texture", "sampler_state", "UAV_MEMORY", "GROUP_SHARED_MEMORY",
                          "ALL_MEMORY", "GROUP_SYNC", "GROUP_SCOPE", "DEVICE_SCOPE", "REORDER_SCOPE"});
}

}  // namespace core
