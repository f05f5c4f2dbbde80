// Declarations that have members: structs, enumerations, constant buffers and GLSL blocks.
#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/parser.hpp"

namespace core {
namespace {

/// ARB_bindless_texture: in a block, a sampler or an image is a 64-bit handle.
TypeRef with_bindless_handles(const TypeRef& type) {
  if (!type->holds_resources) return type;
  if (type->kind == TypeKind::resource)
    return make_type({.kind = TypeKind::scalar, .name = type->name, .scalar = Scalar::uint64});
  Type changed = *type;
  changed.holds_resources = false;
  if (changed.element) changed.element = with_bindless_handles(changed.element);
  for (Field& field : changed.fields) field.type = with_bindless_handles(field.type);
  return make_type(std::move(changed));
}

}  // namespace

/// At the keyword. With an `instance_name`, the scope already holds the template's arguments.
TypeRef Parser::parse_struct(const std::string& instance_name) {
  const bool is_interface = peek().is("interface");
  ++at_;
  Qualifiers attributes;
  while (peek().is("[")) {
    if (!parse_attributes(attributes)) return nullptr;
  }
  const Token& name_token = peek();
  const std::string written{name_token.is_name() ? name_token.text : ""};
  if (!written.empty()) ++at_;
  const std::optional<TokenRange> generics = take_group("<");
  const std::string name = instance_name.empty() ? written : instance_name;

  Owner owner;
  if (!parse_bases(owner)) return nullptr;
  if (!peek().is("{")) {
    TypeRef declared = written.empty() ? nullptr : symbols().type(written, scope_);
    if (declared || written.empty()) return declared;
    return make_unknown(written, fmt::format("the struct '{}' is not defined yet", written));
  }
  if (is_interface) owner.doubt = fmt::format("'{}' is an interface, which has no fixed size", name);
  if (generics) owner.doubt = fmt::format("'{}' is generic", name);

  const std::string key = scope_ + name;
  const std::string scope = instance_name.empty() && !name.empty() ? key + "::" : scope_;
  const SourceRange name_range = written.empty() ? SourceRange{} : name_token.range;
  TypeRef type = parse_members(name, name_range, scope, std::move(owner));
  if (type && instance_name.empty() && !name.empty()) symbols().types[key] = type;
  if (type && generics && is_slang()) add_template(*generics, generics->begin - 2);
  return type;
}

TypeRef Parser::parse_local_struct(TokenIndex keyword, const Function& function) {
  const Excursion inside{*this, {keyword, function.body.end}, function.scope};
  in_instance_ = true;  // so that nothing in it is declared for the rest of the shader
  return parse_struct(std::string{peek(1).text});
}

bool Parser::parse_bases(Owner& owner) {
  if (is_glsl()) return true;
  for (bool more = accept(":"); more; more = accept(",")) {
    if (is_one_of(peek().text, {"public", "private"})) ++at_;
    const SourceRange range = peek().range;
    const TypeRef base = parse_named_type();
    if (!base) return false;
    // An interface adds no bytes. Slang's built-in ones, which we never see declared, all start with I.
    const bool is_interface = base->kind == TypeKind::structure
                                  ? base->fields.empty()
                                  : is_slang() && unqualified(base->name).starts_with('I');
    if (!is_interface)
      owner.fields.push_back({.name = base->name, .type = base, .name_range = range, .is_base = true});
  }
  if (is_slang() && peek().is("where")) {
    while (!at_end() && !peek().is("{")) ++at_;
  }
  return true;
}

/// At the opening brace.
TypeRef Parser::parse_members(std::string name, SourceRange name_range, std::string scope, Owner owner) {
  const std::optional<TokenRange> inside = take_group("{");
  if (!inside) return nullptr;
  parse_items(*inside, std::move(scope), &owner);
  TypeRef type = make_type({.kind = TypeKind::structure,
                            .name = std::move(name),
                            .doubt = std::move(owner.doubt),
                            .fields = std::move(owner.fields),
                            .name_range = name_range,
                            .end = previous().range});
  // Only a limit makes a struct unknown. No compiler is shown it, since each would take for ever.
  std::vector<Problem>& problems = out_->sources.problems;
  if (type->kind == TypeKind::unknown &&
      !std::ranges::contains(problems, ProblemKind::compiler_failed, &Problem::kind))
    problems.push_back({ProblemKind::compiler_failed, name_range ? name_range : previous().range, type->doubt});
  return type;
}

/// After `enum`.
TypeRef Parser::parse_enum() {
  const bool scoped = accept("class") || accept("struct");
  const std::string name = peek().is_name() ? std::string{out_->token(at_++).text} : "";
  TypeRef underlying = accept(":") ? parse_named_type() : symbols().type("int", scope_);
  const std::optional<TokenRange> inside = take_group("{");
  if (!underlying) return nullptr;
  if (!inside) return symbols().type(name, scope_);

  const std::string outer = scope_;
  const std::string inner = name.empty() ? outer : outer + name + "::";
  std::optional<Constant> next = Constant{{Number{}}};
  for (const TokenRange item : out_->list_items(*inside)) {
    const Excursion enumerator{*this, item, inner};
    if (!peek().is_name()) continue;
    const std::string label{peek().text};
    if (peek(1).is("=")) next = evaluate({item.begin + 2, item.end});
    symbols().constants[inner + label] = next;
    if (!scoped) symbols().constants[outer + label] = next;
    const std::optional<Number> value = next.and_then(&Constant::scalar);
    next = value ? std::optional{Constant{{*value->apply("+", Number::of_integer(1))}}} : std::nullopt;
  }
  Type type = *underlying;
  type.is_enum = true;
  if (name.empty()) return make_type(std::move(type));
  type.name = name;
  return symbols().types[outer + name] = make_type(std::move(type));
}

bool Parser::parse_constant_buffer(Qualifiers qualifiers) {
  qualifiers.all.push_back({.name = std::string{peek().text}});
  const Token& name = peek(1);
  if (!name.is_name()) return false;
  at_ += 2;
  Declarator declarator{.field = {.name = std::string{name.text}, .name_range = name.range}};
  if (!parse_annotations(declarator)) return false;
  declarator.field.end = previous().range;
  declarator.field.type =
      parse_members(declarator.field.name, name.range, scope_,
                    {.is_constant_buffer = true, .scope = scope_, .name_range = name.range});
  if (!declarator.field.type) return false;
  add_variable({.field = std::move(declarator.field),
                .qualifiers = std::move(qualifiers),
                .registers = std::move(declarator.registers),
                .is_block = true,
                .members_are_global = true});
  return true;
}

/// `layout(std430) buffer;` changes the default for the blocks after it.
void Parser::set_glsl_defaults(const Qualifiers& qualifiers) {
  if (qualifiers.has("in")) set_work_group_size(qualifiers);
  if (!qualifiers.has("uniform") && !qualifiers.has("buffer")) return;
  Qualifiers& defaults = qualifiers.has("uniform") ? out_->uniform_defaults : out_->buffer_defaults;
  for (const std::string_view name :
       {qualifiers.packing(), qualifiers.last_of({"row_major", "column_major"})}) {
    std::erase_if(defaults.all, [name](const Qualifier& old) { return old.name == name; });
    if (!name.empty()) defaults.all.push_back({.name = std::string{name}});
  }
}

/// `layout(local_size_x = 64) in;` gives gl_WorkGroupSize, which shared arrays are often sized by.
void Parser::set_work_group_size(const Qualifiers& qualifiers) {
  static const std::string name = "gl_WorkGroupSize";
  const auto is_size = [](const Qualifier& qualifier) { return qualifier.name.starts_with("local_size_"); };
  if (std::ranges::none_of(qualifiers.all, is_size)) return;
  const Constant ones{std::vector(3, Number::of_integer(1, Scalar::uint32))};
  std::optional<Constant>& plain = symbols().constants.try_emplace(name, ones).first->second;
  const auto earlier = symbols().specialized.find(name);
  std::optional<Constant> chosen = earlier != symbols().specialized.end() ? earlier->second : plain;
  for (std::size_t axis = 0; axis < 3 && plain && chosen; ++axis) {
    const std::string key = fmt::format("local_size_{}", std::string_view{"xyz"}[axis]);
    if (const std::optional<std::uint32_t> size = qualifiers.argument(key, 0)) {
      plain->numbers[axis] = chosen->numbers[axis] = Number::of_integer(*size, Scalar::uint32);
    } else if (qualifiers.has(key)) {
      plain = chosen = std::nullopt;
    }
    if (!plain || !qualifiers.has(key + "_id")) continue;
    plain->specialization = Specialization::expression;
    if (const auto value = setting_for({}, qualifiers.argument(key + "_id", 0)).and_then(&Constant::scalar))
      chosen->numbers[axis] = *value;
  }
  if (!plain || plain->specialization != Specialization::none) symbols().specialized[name] = std::move(chosen);
}

/// At the block's name.
bool Parser::parse_glsl_block(Qualifiers qualifiers) {
  const bool always_std430 =
      !qualifiers.last_of({"push_constant", "shaderrecordext", "shaderrecordnv"}).empty();
  if (always_std430) qualifiers.all.insert(qualifiers.all.begin(), {.name = "std430"});
  // glslang applies `align` only in a block that spells its own packing.
  Owner owner{.honours_align = !qualifiers.packing().empty(), .align = qualifiers.argument("align", 0)};
  if (qualifiers.has("align") && !owner.align) owner.doubt = "the block's align qualifier cannot be evaluated";
  const Qualifiers& defaults = qualifiers.has("buffer") ? out_->buffer_defaults : out_->uniform_defaults;
  qualifiers.all.insert_range(qualifiers.all.begin(), defaults.all);

  const Token& name_token = out_->token(at_++);
  const std::string name{name_token.text};
  if (qualifiers.has("buffer_reference")) {
    symbols().types[name] = make_type({.kind = TypeKind::pointer, .name = name, .pointee = name});
  }
  TypeRef block = parse_members(name, name_token.range, scope_, std::move(owner));
  if (!block) return false;
  if (out_->options().target == Target::opengl) block = with_bindless_handles(block);

  Variable variable{.field = {.name = name, .type = block, .name_range = name_token.range},
                    .qualifiers = std::move(qualifiers),
                    .is_block = true,
                    .members_are_global = true};
  // A name at the start of the next line may instead begin the next declaration.
  if (peek().is_name() && (!peek().starts_line || peek(1).is(";") || peek(1).is("["))) {
    const TokenIndex instance = at_;
    if (std::optional<Declarator> declarator = parse_declarator(block)) {
      variable.field = std::move(declarator->field);
      variable.members_are_global = false;
    } else {
      at_ = instance;
    }
  }
  accept(";");
  variable.field.end = previous().range;
  variable.field.majorness = variable.qualifiers.majorness();
  add_variable(std::move(variable));
  return true;
}

}  // namespace core
