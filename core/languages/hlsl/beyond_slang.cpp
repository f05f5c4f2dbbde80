// This runs on every edit. The tree outside the bodies is there already; a body is asked for only when one of
// its words could belong to such a construct.
#include "core/languages/hlsl/beyond_slang.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/languages/hlsl/macros.hpp"
#include "core/languages/language.hpp"
#include "core/sema/body.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/file_scope.hpp"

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

struct Construct {
  std::string_view name;  // empty for none
  TokenIndex token = std::numeric_limits<TokenIndex>::max();
};

/// A feature that has a word of its own, which is all that half-typed code shows of it.
std::string_view feature_at(const Declarations& source, TokenIndex at) {
  const Token& word = source.token(at);
  // The parser takes it for a name, which it far more often is.
  if (word.is("center") && source.token(at + 1).is_name() && source.token(at + 2).is_name())
    return "the center modifier";
  if (word.is("template")) return "templates";
  if (word.is("operator")) return "operator overloading";
  return word.is("ResourceDescriptorHeap") || word.is("SamplerDescriptorHeap") ? "descriptor heaps" : "";
}

Construct first_feature_in(TokenRange range, const Declarations& source) {
  for (TokenIndex at = range.begin; at < range.end; ++at) {
    if (const std::string_view feature = feature_at(source, at); !feature.empty()) return {feature, at};
  }
  return {};
}

/// A `path`, or the `label` of an attribute.
Construct qualified_name(SyntaxNode node) {
  const TokenIndex first = node.range().begin + (node.first_token().is("::") ? 1 : 0);
  const Token& space = node.token_at(first);
  const std::string_view inner = first + 2 < node.range().end ? node.token_at(first + 2).text : "";
  if (space.is("dx") && !inner.empty()) return {"the dx namespace", first};
  if (space.is("vk") && inner.starts_with("ext_")) return {"inline SPIR-V", first};
  if (space.is("vk") && inner.starts_with("RawBuffer")) return {"raw buffer addresses", first};
  if (space.is("NodeLaunch")) return {"work graphs", first};
  const bool is_declared = node.parent().is(SyntaxKind::function) || node.parent().is(SyntaxKind::ignored);
  return is_declared ? Construct{"members defined outside their struct", first} : Construct{};
}

Construct written_type(SyntaxNode node, const Declarations& source) {
  const SyntaxNode name = last_name_of(name_in(node));
  const std::string_view word = name.token().text;
  if (word == "auto") return {"auto", name.token_index()};
  if ((!is_subobject_type(word) && !is_work_graph_type(word)) ||
      declares_name(source, word, {SymbolKind::record, SymbolKind::alias, SymbolKind::enumeration}))
    return {};
  return {is_subobject_type(word) ? "ray tracing subobjects" : "work graphs", name.token_index()};
}

std::string_view keyword_construct(SyntaxNode node) {
  if (node.token().is("unsigned"))
    return node.next_token().text.starts_with("int") ? "" : "unsigned without int";
  return node.parent().is(SyntaxKind::type) ? "`const` or `static` after the type" : "";
}

/// These are shown at the word before the node.
std::string_view construct_after_word(SyntaxNode node, const Token& word) {
  if (node.is(SyntaxKind::effect_annotations)) return node.tokens().size() == 2 ? "empty annotations" : "";
  if (node.first_token().is(":")) return "unnamed bit-fields";
  const bool has_state = node.child(SyntaxKind::initializer).range().begin == node.range().begin + 1;
  return has_state && word.text.starts_with("Sampler") ? "sampler states in the source" : "";
}

bool is_unusual_typedef(SyntaxNode node) {
  const SyntaxNode record = node.child(SyntaxKind::type).child(SyntaxKind::record);
  return node.child(SyntaxKind::qualifiers).first_token().is("const") ||
         (record && (!record.token().is_name() || !record.child(SyntaxKind::members)));
}

Construct construct_of(SyntaxNode node, const Declarations& source) {
  using enum SyntaxKind;
  if (const std::string_view feature = feature_at(source, node.token_index()); !feature.empty())
    return {feature, node.token_index()};
  const TokenIndex first = node.range().begin;
  const auto when = [](bool is_there, std::string_view what, TokenIndex at) {
    return is_there && !what.empty() ? Construct{what, at} : Construct{};
  };
  switch (node.kind()) {
    case error: return first_feature_in(node.range(), source);
    case template_declaration: return {"templates", node.child(template_parameters).range().begin - 1};
    case path:
    case label: return qualified_name(node);
    case type: return written_type(node, source);
    case keyword: return when(true, keyword_construct(node), first);
    case type_alias:
    case using_declaration: return when(!node.token().is("namespace"), "using declarations", first);
    case type_definition: return when(is_unusual_typedef(node), "this typedef", first);
    case record:
      return when(node.first_token().is("struct") && !node.child(members) && node.next_token().is_name(),
                  "`struct` before the name of a type", first);
    case function:
      return when(node.child(parameters).next_token().is("["), "functions that return arrays",
                  name_in(node).range().begin);
    case declarator:
    case effect_annotations:
      return when(source.token(first - 1).is_name(), construct_after_word(node, source.token(first - 1)),
                  first - 1);
    case condition:
      return when(node.child(variables) && !node.parent().is(for_statement), "a declaration in a condition",
                  first - 2);
    default: return {};
  }
}

/// Whether the name at `at`, in a body, may belong to one of those.
bool may_give_away(const Declarations& source, TokenIndex at) {
  const Token& word = source.tokens[at];
  const Token& next = source.token(at + 1);
  if (next.is("(")) {
    return source.token(at + 2).is_name() && source.token(at + 3).is_name() &&
           is_one_of(word.text, {"if", "switch", "while"});
  }
  if (next.is("::")) return word.is("dx") || word.is("vk");
  if (next.is("{")) return source.token(at - 1).text.starts_with("Sampler") || word.is("struct");
  if (is_one_of(word.text, {"const", "static", "extern", "inline", "volatile"})) {
    const Token& before = source.token(at - 1);
    return before.is(">") ||
           (before.is_name() && !source.options().dialect->grammar().is_qualifier(before.text));
  }
  return is_one_of(word.text, {"auto", "using", "typedef", "struct", "unsigned"}) ||
         !feature_at(source, at).empty() || ((next.is_name() || next.is("<")) && is_work_graph_type(word.text));
}

Construct first_construct(const Declarations& source) {
  Construct first;
  const auto search = [&](SyntaxNode root) {
    for (const SyntaxNode node : root.descendants())
      first = std::ranges::min(first, construct_of(node, source), {}, &Construct::token);
  };
  for (const TreeRef& tree : source.trees) {
    for (const SyntaxNode item : tree->root().children()) {
      if (first.name.empty()) search(item);
    }
  }
  for (const Function& function : source.functions) {
    const auto gives_away = [&](TokenIndex at) {
      return source.tokens[at].is_name() && may_give_away(source, at);
    };
    if (function.body.begin < first.token &&
        std::ranges::any_of(std::views::iota(function.body.begin, function.body.end), gives_away))
      search(body_of(source, function).block());
  }
  return first;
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
  if (const Construct first = first_construct(declarations); !first.name.empty())
    return limited(declarations.token(first.token).range, first.name);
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
