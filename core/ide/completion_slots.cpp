#include "core/ide/completion_slots.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/fixes/other_builds.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

constexpr std::uint64_t endless = std::uint64_t{1} << 32;

class TakenSlots {
 public:
  TakenSlots(const Declarations& source, const Cursor& cursor) : source_(&source), cursor_(&cursor) {
    WrittenCode code{.files = source.sources.files};
    for (const LexedRef& lexed : code.files) {
      for (const SkippedBranch* branch : never_taken(source, *lexed->file))
        code.inactive.push_back(branch->tokens);
    }
    // Where those cannot be read, the answer still holds for this build.
    for (const std::uint32_t index : inactive_slots(code).value_or(std::set<std::uint32_t>{}))
      runs_.emplace_back(index, std::uint64_t{index} + 1);
  }

  [[nodiscard]] bool is_being_typed(const Variable& variable) const {
    const std::optional<ItemId> item = source_->symbols()[variable.symbol].item;
    return item && source_->items[*item].node.range().contains(cursor_->position - 1);
  }

  void add(const Variable& variable, std::uint64_t index, std::uint64_t width) {
    runs_.emplace_back(index, index + width);
    const SourceRange& name = variable.field.name_range;
    if (name.file == cursor_->typed.file && name.begin < cursor_->typed.begin) start_ = index + width;
  }

  [[nodiscard]] std::optional<std::uint32_t> next_free(std::uint64_t width) {
    std::ranges::sort(runs_);
    for (std::uint64_t index : {start_, std::uint64_t{0}}) {
      for (const auto& [begin, end] : runs_) {
        if (index < end && begin < index + width) index = end;
      }
      if (index < endless) return index;
    }
    return std::nullopt;
  }

 private:
  const Declarations* source_;
  const Cursor* cursor_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> runs_;
  std::uint64_t start_ = 0;
};

/// How many registers of one class a variable takes. An array of unknown length takes all that follow.
std::uint64_t registers_taken_by(const Type& type, SlotClass wanted) {
  if (type.kind == TypeKind::resource) return type.resource.register_class == wanted ? 1 : 0;
  if (type.kind == TypeKind::array) {
    const std::uint64_t each = registers_taken_by(*type.element, wanted);
    const std::uint64_t length = type.length.value_or(0);
    if (each == 0) return 0;
    return length == 0 || length >= endless / each ? endless : each * length;
  }
  std::uint64_t count = 0;
  for (const Field& field : type.fields) count += registers_taken_by(*field.type, wanted);
  return std::min(count, endless);
}

std::optional<SlotClass> class_declared_by(Tokens declaration, const ReadOptions& options) {
  for (const Token& token : declaration) {
    if (is_one_of(token.text, {"cbuffer", "tbuffer"})) return token.is("cbuffer") ? SlotClass::b : SlotClass::t;
    const TypeRef type = token.is_name() ? options.dialect->builtin_type(token.text, options).lowered : nullptr;
    if (type && type->kind == TypeKind::resource) return type->resource.register_class;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> constant_in(Tokens expression, ScopeAt& scope) {
  if (expression.empty()) return std::nullopt;
  const ScopeAt::Checked checked = scope.check(expression);
  return checked.body->value_of(checked.expression).and_then(&Constant::natural);
}

/// Up to the first of `ends`.
Tokens tokens_until(Tokens tokens, std::initializer_list<std::string_view> ends) {
  return {tokens.begin(),
          std::ranges::find_if(tokens, [ends](const Token& token) { return is_one_of(token.text, ends); })};
}

/// Of the array that `declaration` declares, or else 1.
std::uint64_t length_declared_by(Tokens declaration, ScopeAt& scope) {
  std::uint64_t length = 1;
  for (std::size_t at = 1; at < declaration.size(); ++at) {
    const bool follows_name = declaration[at - 1].is_name() || (length > 1 && declaration[at - 1].is("]"));
    if (!declaration[at].is("[") || !follows_name) continue;
    const std::uint64_t own = constant_in(tokens_until(declaration.subspan(at + 1), {"]"}), scope).value_or(0);
    length = own == 0 || own >= endless / length ? endless : length * own;
  }
  return length;
}

/// What is still to come inside the parentheses, on the cursor's line.
Tokens rest_of_list(const Cursor& cursor) {
  const Tokens line{cursor.after.begin(), std::ranges::find_if(cursor.after, &Token::starts_line)};
  return tokens_until(line, {")"});
}

std::optional<std::uint64_t> set_around(const Cursor& cursor, ScopeAt& scope) {
  const std::size_t open = open_bracket_in(cursor.before).value_or(0);
  const Tokens rest = rest_of_list(cursor);
  if (open == 0 || !cursor.before[open - 1].is("layout"))
    return rest.empty() ? 0 : constant_in(rest.subspan(1), scope);
  for (const Tokens part : {cursor.before.subspan(open), rest}) {
    const auto set = std::ranges::find(part, "set", &Token::text);
    if (part.end() - set > 2) return constant_in(tokens_until({set + 2, part.end()}, {","}), scope);
  }
  return 0;
}

/// On Vulkan a register stands for a binding, in the set that has the number of its space.
void add_shifted_registers(TakenSlots& taken, const Variable& variable, std::uint64_t set,
                           const Conventions& conventions) {
  for (const Register& each : variable.registers) {
    const std::optional<SlotClass> own = from_name<SlotClass>(std::string_view{&each.letter, 1});
    if (own && each.index && each.space == set)
      taken.add(variable, std::uint64_t{*each.index} + conventions.shift_of(*own, each.space), 1);
  }
}

}  // namespace

std::optional<std::string> next_free_register(const Declarations& source, const Cursor& cursor,
                                              ScopeAt& scope) {
  const Tokens declaration = statement_before(cursor.before);
  const std::optional<SlotClass> wanted = class_declared_by(declaration, source.options());
  if (!wanted) return std::nullopt;
  const Tokens rest = rest_of_list(cursor);
  std::optional<std::uint32_t> space = 0;
  if (!rest.empty() && rest.back().text.starts_with("space")) space = parse_decimal(rest.back().text.substr(5));
  if (!space) return std::nullopt;

  TakenSlots taken{source, cursor};
  for (const Variable& variable : source.variables) {
    if (taken.is_being_typed(variable)) continue;
    for (const Register& each : variable.registers) {
      if (each.unreadable) return std::nullopt;
      if (each.letter != name_of(*wanted).front() || each.space != *space || !each.index) continue;
      const std::uint64_t width = variable.is_block ? 1 : registers_taken_by(*variable.field.type, *wanted);
      taken.add(variable, *each.index, std::max<std::uint64_t>(width, 1));
    }
  }
  return taken.next_free(length_declared_by(declaration, scope)).transform([&](std::uint32_t index) {
    return fmt::format("{}{}", name_of(*wanted), index);
  });
}

std::optional<std::uint32_t> next_free_binding(const Declarations& source, const Cursor& cursor,
                                               ScopeAt& scope) {
  const std::optional<std::uint64_t> set = set_around(cursor, scope);
  if (!set) return std::nullopt;
  const bool counts_elements = traits_of(source.options().target).slots == SlotModel::binding_points;
  TakenSlots taken{source, cursor};
  for (const Variable& variable : source.variables) {
    if (taken.is_being_typed(variable)) continue;
    const Qualifiers& written = variable.qualifiers;
    const std::string_view stated = written.last_of({"binding", "vk::binding"});
    if (stated.empty()) {
      if (std::ranges::any_of(variable.registers, &Register::unreadable)) return std::nullopt;
      add_shifted_registers(taken, variable, *set, source.options().conventions);
      continue;
    }
    const std::optional<std::uint32_t> index = written.argument(stated, 0);
    const std::optional<std::uint32_t> its_set =
        stated == "binding" ? written.argument("set", 0, 0) : written.argument(stated, 1, 0);
    if (!index || !its_set) return std::nullopt;
    const std::uint64_t count = counts_elements ? element_count(*variable.field.type).value_or(0) : 1;
    if (*its_set == *set) taken.add(variable, *index, count == 0 ? endless : std::min(count, endless));
  }
  // There an array takes a binding for each element, and its length is still to be typed.
  return taken.next_free(counts_elements ? endless : 1);
}

}  // namespace core
