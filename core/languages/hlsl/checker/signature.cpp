// The semantics of an entry point's inputs and outputs.
#include <algorithm>
#include <set>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/system_values.hpp"
#include "core/languages/hlsl/checker/types.hpp"

namespace core::hlsl {
namespace {

using enum SyntaxKind;

class SignatureCheck {
 public:
  SignatureCheck(const ItemCheck& check, const EntryPoint& entry, bool is_output)
      : check_(&check), entry_(&entry), is_output_(is_output) {}

  void run(SyntaxNode root) {
    root_ = root;
    visit(root, check_->type_of(root));
  }

 private:
  /// `holder` is the function, for its result, or the declarator of a parameter or a member.
  void visit(SyntaxNode holder, const Ty& whole) {
    const SyntaxNode declaration = holder.is(function) ? holder : holder.parent();
    // Vulkan's attributes stand in for semantics.
    const auto is_vulkans = [](SyntaxNode each) {
      return each.child(label).first_token().is("vk") && !each.child(label).last_token().is("location");
    };
    if (std::ranges::any_of(declaration.child(qualifiers).children(), is_vulkans) ||
        ++visited_ > limits::nesting * 8)
      return;
    if (const SyntaxNode written = holder.child(semantic)) {
      check_system_value(written);
      check_slot(written, whole);
      return;
    }

    const Ty inner = without_arrays(whole);
    if (inner->is(TyKind::numeric)) {
      const SyntaxNode named = root_.is(function) ? name_in(root_) : root_;
      if (named.token())
        check_->report(token_of(named), "{} needs a semantic, as an {} of '{}': add one, such as ': {}'",
                       holder.is(function) ? "the result" : fmt::format("'{}'", holder.token().text),
                       is_output_ ? "output" : "input", entry_->name, example());
    } else if (inner->is(TyKind::record)) {
      visit_record(inner);
    }
  }

  [[nodiscard]] std::string_view example() const {
    if (entry_->stage == Stage::compute) return "SV_DispatchThreadID";
    return is_output_ && entry_->stage == Stage::fragment ? "SV_Target" : "TEXCOORD0";
  }

  void visit_record(const Ty& type) {
    const SymbolTable& symbols = check_->symbols();
    const Symbol& symbol = symbols[type->declaration];
    if (symbols.is_builtin(type->declaration)) {
      const bool holds_vertices = symbol.name.ends_with("Stream") || symbol.name.ends_with("Patch");
      if (holds_vertices && type->arguments.front()->is(TyKind::record)) visit_record(type->arguments.front());
      return;
    }
    for (const SyntaxNode fields : symbol.node.child(members).children()) {
      if (!fields.is(variables) || has_keyword(fields, "static")) continue;
      for (const SyntaxNode field : fields.children()) {
        const SymbolId id = field.is(declarator) ? symbols.declared_by(field) : SymbolId::none;
        if (id != SymbolId::none) visit(field, symbols[id].type);
      }
    }
  }

  /// The other stages have signatures of several kinds.
  [[nodiscard]] bool has_one_signature() const {
    return entry_->stage == Stage::vertex || entry_->stage == Stage::fragment ||
           entry_->stage == Stage::compute;
  }

  void check_slot(SyntaxNode written, const Ty& type) {
    if (!has_one_signature() || entry_->stage == Stage::compute) return;
    const std::string word = lowercase(written.token().text);
    const std::string slot = without_index(word) == word ? word + "0" : word;
    const bool is_clip_position = slot == "sv_position0" && is_output_ == (entry_->stage == Stage::vertex);
    if (is_clip_position && type->is(TyKind::numeric) && type->shape.size() != 4)
      check_->report(token_of(written), "SV_Position has four components, and this is '{}': make it a float4",
                     name_of(type));
    // A system value that is in no signature can be taken twice.
    const bool is_exclusive = !word.starts_with("sv_") || is_output_;
    if (is_exclusive && !taken_.insert(slot).second)
      check_->report(token_of(written), "another {} of '{}' is {} too: give this one another index",
                     is_output_ ? "output" : "input", entry_->name, written.token().text);
  }

  void check_system_value(SyntaxNode written) const {
    const std::string_view word = written.token().text;
    const std::optional<Stage> stage = entry_->stage;
    const SystemValue* value = find_system_value(word);
    const bool takes_only_system_values = stage == Stage::compute || (stage == Stage::fragment && is_output_);
    const bool looks_like_one = lowercase(word).starts_with("sv_");
    if (value == nullptr && !looks_like_one && !takes_only_system_values) return;
    const auto suits = [&](const SystemValue& each) {
      return !has_one_signature() || (is_output_ ? each.is_output_of(*stage) : each.is_input_of(*stage));
    };
    if (value != nullptr && suits(*value)) return;

    const std::vector<std::string_view> choices{std::from_range, system_values() | std::views::filter(suits) |
                                                                     std::views::transform(&SystemValue::name)};
    const std::string cure = ": use one such as " + join(choices | std::views::take(3), ", ");
    if (value == nullptr && looks_like_one) {
      check_->report(token_of(written), "'{}' is not a system value{}", word,
                     did_you_mean(without_index(word), choices, cure));
    } else {
      check_
          ->report(token_of(written), "'{}' is not an {} of a {} shader{}", word,
                   is_output_ ? "output" : "input", stage == Stage::fragment ? "pixel" : core::name_of(*stage),
                   cure)
          .since = value == nullptr && is_output_ ? since::strict_dxc : 0;
    }
  }

  const ItemCheck* check_;
  const EntryPoint* entry_;
  bool is_output_;
  SyntaxNode root_;  // the function, or a parameter's declarator
  std::set<std::string> taken_;
  std::size_t visited_ = 0;  // a half-typed struct can hold itself
};

}  // namespace

void check_signature(const ItemCheck& check, const EntryPoint& entry) {
  const SyntaxNode node = check.item().node;
  const Function& own = check.source().functions[*check.item().function];
  // A library exports any function, and ray tracing and work graphs have no semantics.
  const bool is_marked = own.qualifiers.has("shader");
  if (entry.stage >= Stage::ray_generation || (is_marked && !entry.stage) ||
      (!is_marked && check.source().options().conventions.is_library == true))
    return;
  SignatureCheck inputs{check, entry, false};
  SignatureCheck outputs{check, entry, true};
  if (!check.type_of(node)->is(TyKind::nothing)) outputs.run(node);
  for (const SyntaxNode each : node.child(parameters).children()) {
    if (has_keyword(each, "uniform") || has_keyword(each, "payload") || has_keyword(each, "indices")) continue;
    const SyntaxNode named = each.child(declarator);
    const bool is_output = has_keyword(each, "out") || has_keyword(each, "inout");
    if (is_output) outputs.run(named);
    if (!has_keyword(each, "out")) inputs.run(named);
  }
}

}  // namespace core::hlsl
