#include "core/languages/hlsl/entry_points.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>
#include <utility>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/sema/body.hpp"
#include "core/sema/file_scope.hpp"
#include "core/sema/mentions.hpp"

namespace core {
namespace {

/// The inputs or the outputs of a function.
struct Semantics {
  std::vector<std::string> all;
  bool lacks_one = false;
  bool has_unknown_type = false;

  void add(const TypeRef& type, std::string_view semantic) {
    const Type& inner = *without_arrays(type);
    if (!semantic.empty()) {
      all.emplace_back(semantic);
    } else if (inner.kind == TypeKind::structure) {
      for (const Field& member : inner.fields) add(member);
    } else if (inner.kind == TypeKind::unknown) {
      has_unknown_type = true;
    } else {
      lacks_one |= inner.holds_data;
    }
  }
  void add(const Field& field) { add(field.type, field.linkage ? field.linkage->semantic : ""); }

  [[nodiscard]] bool has(std::initializer_list<std::string_view> prefixes) const {
    return std::ranges::any_of(std::views::cartesian_product(all, prefixes), [](const auto& pair) {
      return std::get<0>(pair).starts_with(std::get<1>(pair));
    });
  }
};

struct Signature {
  Semantics inputs;
  Semantics outputs;
  bool states_semantic = false;  // on its result or a parameter, and not only inside their structs
  bool has_inout = false;
};

Signature signature_of(const Function& function, const Declarations& declarations) {
  Signature signature{.states_semantic = !function.semantic.empty()};
  if (function.result->name != "void") signature.outputs.add(function.result, function.semantic);
  for (const Parameter& parameter : parameters_of(declarations, function)) {
    const Qualifiers& qualifiers = parameter.qualifiers;
    if (parameter.is_uniform) continue;
    const bool is_inout = qualifiers.has("inout") || (qualifiers.has("in") && qualifiers.has("out"));
    if (is_inout || qualifiers.has("out")) signature.outputs.add(parameter.field);
    if (is_inout || !qualifiers.has("out")) signature.inputs.add(parameter.field);
    signature.has_inout |= is_inout;
    signature.states_semantic |= parameter.field.linkage && !parameter.field.linkage->semantic.empty();
  }
  return signature;
}

bool dispatches_mesh(const Function& function, const Declarations& declarations) {
  if (!mentions(declarations.tokens_in(function.body), {"DispatchMesh"})) return false;
  return std::ranges::any_of(body_of(declarations, function).references(), [&](const Reference& each) {
    return declarations.token(each.token).is("DispatchMesh");
  });
}

std::optional<Stage> stage_by_attributes(const Function& function, const Declarations& declarations) {
  const Qualifiers& attributes = function.qualifiers;
  if (const Qualifier* shader = attributes.find("shader")) return parse_stage(shader->text);
  if (attributes.has("patchconstantfunc")) return Stage::tess_control;
  if (attributes.has("domain")) return Stage::tess_evaluation;
  if (attributes.has("maxvertexcount")) return Stage::geometry;
  if (attributes.has("earlydepthstencil")) return Stage::fragment;
  if (!attributes.has("numthreads")) return std::nullopt;
  if (attributes.has("outputtopology")) return Stage::mesh;
  return dispatches_mesh(function, declarations) ? Stage::task : Stage::compute;
}

std::optional<Stage> stage_by_semantics(const Signature& signature) {
  const Semantics& inputs = signature.inputs;
  const Semantics& outputs = signature.outputs;
  if (outputs.has({"sv_target", "sv_depth", "sv_coverage", "sv_stencilref"})) return Stage::fragment;
  if (outputs.has({"sv_position"}) || inputs.has({"sv_vertexid"})) return Stage::vertex;
  // A pixel shader that only discards, or writes to a UAV.
  const bool has_no_output = outputs.all.empty() && !outputs.lacks_one && !outputs.has_unknown_type;
  if (has_no_output && inputs.has({"sv_position"})) return Stage::fragment;
  return std::nullopt;
}

/// A vertex shader needs no SV_Position when a geometry or a hull shader takes what it writes.
bool feeds_middle_stage(const Function& function, const Declarations& declarations) {
  TypeRef output = function.result;
  for (const Parameter& parameter : parameters_of(declarations, function)) {
    if (parameter.qualifiers.has("out")) output = parameter.field.type;
  }
  const auto takes_output = [&output](const Parameter& parameter) {
    const TypeRef& type = parameter.type_name == "InputPatch" && parameter.element
                              ? parameter.element
                              : without_arrays(parameter.field.type);
    return type->name == output->name;
  };
  return output->kind == TypeKind::structure &&
         std::ranges::any_of(declarations.functions, [&](const Function& other) {
           return !other.qualifiers.last_of({"maxvertexcount", "patchconstantfunc"}).empty() &&
                  std::ranges::any_of(parameters_of(declarations, other), takes_output);
         });
}

/// Helpers share their structs with entry points, but seldom have a signature that DXC would accept.
bool has_entry_signature(const Function& function, const Declarations& declarations) {
  Signature signature = signature_of(function, declarations);
  // One that only changes, fills or reads a struct may have such a signature by chance.
  const bool is_one_way = signature.inputs.all.empty() || signature.outputs.all.empty();
  const bool works_on_struct = signature.has_inout || (function.result->name == "void" && is_one_way);
  if (works_on_struct && !signature.states_semantic) return false;
  // Slang needs no semantics.
  if (declarations.options().language != Language::hlsl) return true;
  std::ranges::sort(signature.inputs.all);
  const bool lacks_include = !declarations.sources.problems.empty();
  return !signature.inputs.lacks_one && !signature.outputs.lacks_one &&
         (!signature.inputs.has_unknown_type || lacks_include) &&
         std::ranges::adjacent_find(signature.inputs.all) == signature.inputs.all.end();
}

class EntryFinder {
 public:
  explicit EntryFinder(const Declarations& declarations) : declarations_(&declarations) {
    std::unordered_set<std::string_view> defined;
    for (const Function& function : declarations.functions) {
      if (!declarations.can_be_entry_point(function)) continue;
      candidates_.push_back(&function);
      if (!defined.insert(function.name).second) helpers_.insert(function.name);
    }
  }

  std::vector<EntryPoint> marked(std::optional<Stage> file_stage) {
    std::vector<EntryPoint> entries;
    for (const Function* function : candidates_) {
      const Qualifiers& attributes = function->qualifiers;
      if (function->name != "main" && !attributes.has("shader") &&
          (!attributes.has("numthreads") || is_helper(*function)))
        continue;
      const std::optional<Stage> own = stage_of(*function, *declarations_);
      add_unique(entries, {function->name, own ? own : file_stage});
    }
    return entries;
  }

  std::vector<EntryPoint> lookalikes() {
    std::vector<std::pair<const Function*, Stage>> found;
    std::set<Stage> returning;  // the stages of those that return their outputs
    for (const Function* function : candidates_) {
      // One entry point may call another, and only an entry point has a root signature.
      const bool has_root_signature = function->qualifiers.has("rootsignature");
      if (!has_root_signature && is_helper(*function)) continue;
      const std::optional<Stage> stage = stage_of(*function, *declarations_);
      if (stage && (has_root_signature || stage_by_attributes(*function, *declarations_) ||
                    has_entry_signature(*function, *declarations_))) {
        found.emplace_back(function, *stage);
        if (function->result->name != "void") returning.insert(*stage);
      }
    }
    std::vector<EntryPoint> entries;
    for (const auto& [function, stage] : found) {
      // A file keeps to one style. Beside an entry point that returns its outputs, this one is a helper.
      if (!returning.contains(stage) || !only_fills_struct(*function))
        add_unique(entries, {function->name, stage});
    }
    return entries;
  }

 private:
  [[nodiscard]] bool only_fills_struct(const Function& function) const {
    return function.result->name == "void" && !function.qualifiers.has("rootsignature") &&
           !stage_by_attributes(function, *declarations_) &&
           !signature_of(function, *declarations_).states_semantic;
  }

  /// Called or overloaded. A prototype, or an effect's technique that names it, makes it neither.
  bool is_helper(const Function& function) {
    if (!std::exchange(knows_calls_, true)) {
      const std::unordered_set<std::string_view> names{std::from_range,
                                                       candidates_ | std::views::transform(&Function::name)};
      std::unordered_set<TokenIndex> declared;
      for (const Function* each : candidates_) declared.insert(each->parameters.begin - 2);
      const auto may_call_one = [&](TokenIndex at) {
        return is_one_of(declarations_->token(at + 1).text, {"(", "<"}) &&
               names.contains(declarations_->token(at).text) && !declared.contains(at);
      };
      for (const ItemId item : items_mentioning(*declarations_, may_call_one)) add_calls(item);
    }
    return helpers_.contains(function.name);
  }

  void add_calls(ItemId item) {
    const SyntaxNode node = declarations_->items[item].node;
    if (!node.child(SyntaxKind::body) && !has_keyword(node, "static")) return;
    const Body& body = body_of(*declarations_, item);
    for (const Reference& reference : body.references()) {
      if (reference.is_declaration || reference.node.ancestor(SyntaxKind::attribute)) continue;
      for (const SymbolId id : reference.symbols()) {
        const Symbol& callee = body.symbols()[id];
        if (callee.is(SymbolKind::function) && callee.scope == ScopeId::global) helpers_.insert(callee.name);
      }
    }
  }

  const Declarations* declarations_;
  std::vector<const Function*> candidates_;
  std::unordered_set<std::string_view> helpers_;
  bool knows_calls_ = false;  // most files have a `main`, and never need them
};

/// The names of the types that have an SV_Position.
std::unordered_set<std::string_view> types_with_position(const SymbolTable& symbols) {
  std::unordered_set<std::string_view> names;
  for (const SymbolId id : symbols.declared()) {
    const Symbol& symbol = symbols[id];
    if (!symbol.is_type() || symbol.scope != ScopeId::global) continue;
    Semantics semantics;
    semantics.add(symbol.type->lowered, "");
    if (semantics.has({"sv_position"})) names.insert(symbol.name);
  }
  return names;
}

/// Whether text that was not parsed may have a stage that comes before the rasterizer. A wrong yes costs only
/// the guess of a pipeline.
bool may_hide_stage(const Declarations& declarations) {
  if (declarations.sources.skipped.empty()) return false;
  const SymbolTable& symbols = declarations.symbols();
  const std::unordered_set<std::string_view> types = types_with_position(symbols);
  const auto has_position = [&types](const Token& token) {
    constexpr std::string_view semantic = "sv_position";
    return token.is_name() && (types.contains(token.text) ||
                               (token.text.size() == semantic.size() && lowercase(token.text) == semantic));
  };
  const auto starts_unknown_function = [&symbols](const auto& tokens) {
    const auto& [result, name, next] = tokens;
    return next.is("(") && name.is_name() && result.is_name() &&
           !is_one_of(result.text, {"return", "else", "define", "if", "elif"}) &&
           symbols.definition_of(symbols.newest(ScopeId::global, name.text)) == SymbolId::none;
  };
  return std::ranges::any_of(declarations.sources.skipped, [&](const SkippedBranch& branch) {
    return mentions(branch.tokens, {"PointStream", "LineStream", "TriangleStream", "InputPatch", "OutputPatch",
                                    "SetMeshOutputCounts"}) ||
           (std::ranges::any_of(branch.tokens | std::views::adjacent<3>, starts_unknown_function) &&
            std::ranges::any_of(branch.tokens, has_position));
  });
}

std::vector<EntryPoint> stated_entry_points(const Declarations& declarations, const Settings& settings) {
  std::vector<EntryPoint> entries;
  for (EntryPoint entry : settings.entry_points) {
    const auto function = std::ranges::find(declarations.functions, entry.name, &Function::name);
    if (function == declarations.functions.end()) continue;
    if (!entry.stage) entry.stage = settings.stage;
    if (!entry.stage) entry.stage = stage_of(*function, declarations);
    if (!entry.stage) entry.stage = declarations.options().stage;
    add_unique(entries, std::move(entry));
  }
  return entries;
}

}  // namespace

std::optional<Stage> stage_of(const Function& function, const Declarations& declarations) {
  const std::optional<Stage> marked = stage_by_attributes(function, declarations);
  if (marked || function.qualifiers.has("shader")) return marked;
  if (const std::optional<Stage> stage = stage_by_semantics(signature_of(function, declarations))) return stage;
  return feeds_middle_stage(function, declarations) ? std::optional{Stage::vertex} : std::nullopt;
}

std::vector<EntryPoint> hlsl_entry_points(const Declarations& declarations, const Settings& settings) {
  if (!settings.entry_points.empty()) return stated_entry_points(declarations, settings);
  EntryFinder finder{declarations};
  std::vector<EntryPoint> entries = finder.marked(declarations.options().stage);
  if (std::ranges::contains(entries, "main", &EntryPoint::name)) return entries;
  for (EntryPoint& entry : finder.lookalikes()) add_unique(entries, std::move(entry));
  return entries;
}

bool has_unseen_hlsl_stage(const Declarations& declarations, std::span<const EntryPoint> entries) {
  if (may_hide_stage(declarations)) return true;
  // Beside a `main` the others are not looked for. Otherwise a vertex shader is left out only on purpose.
  const bool has_main = std::ranges::contains(entries, "main", &EntryPoint::name);
  return std::ranges::any_of(EntryFinder{declarations}.lookalikes(), [&](const EntryPoint& other) {
    const bool is_middle = other.stage > Stage::vertex && other.stage < Stage::fragment;
    return (is_middle || (has_main && entries.size() > 1 && other.stage == Stage::vertex)) &&
           !std::ranges::contains(entries, other.name, &EntryPoint::name);
  });
}

}  // namespace core
