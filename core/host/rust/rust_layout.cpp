#include "core/host/rust/rust_layout.hpp"

#include <algorithm>
#include <bit>

#include "core/base/text.hpp"

namespace core::rust {
namespace {

std::string describe(const Item& item) {
  return fmt::format("{} at {}", item.name, HostSyntax{item.scope->file, item.identifier}.place());
}

std::unexpected<Error> unknown_type(const Scope& scope, const HostNode& type, std::string_view reason) {
  return fail("the type '{}' at {} {}", excerpt_of(type), HostSyntax{scope.file, type}.place(), reason);
}

/// Of `align(16)`. Empty if there is no such attribute.
std::optional<Bytes> number_in(const Attribute* attribute) {
  if (attribute == nullptr || attribute->arguments.empty()) return std::nullopt;
  const std::optional<HostInteger> value = integer_literal_value(attribute->arguments.front().name);
  if (!value || *value < 0 || std::cmp_greater(*value, limits::buffer_bytes)) return std::nullopt;
  return static_cast<Bytes>(*value);
}

struct Representation {
  bool is_fixed = false;  // `C` or `transparent`
  std::optional<SizedType> integer;
  std::optional<Bytes> pack;
  Bytes alignment = 1;
};

Result<Representation> representation_of(const Item& item) {
  Representation repr;
  for (const Attribute& hint : arguments_of(item.attributes, "repr")) {
    if (hint.is_conditional)
      return fail("the repr of {} depends on a cfg: write it without cfg_attr", describe(item));
    const Bytes number = hint.arguments.empty() ? 1 : number_in(&hint).value_or(0);
    if (hint.name == "C" || hint.name == "transparent") {
      repr.is_fixed = true;
    } else if (hint.name == "align" && std::has_single_bit(number)) {
      repr.alignment = std::max(repr.alignment, number);
    } else if (hint.name == "packed" && std::has_single_bit(number)) {
      repr.pack = number;
    } else if (primitive_type(hint.name)) {
      repr.integer = primitive_type(hint.name);
    } else if (hint.name != "Rust") {
      return fail("{} has the repr '{}', whose layout is not known", describe(item), hint.name);
    }
  }
  return repr;
}

Result<void> check_readable(const Item& item) {
  if (item.is_damaged) return fail("{} has a syntax error in it or just before it", describe(item));
  if (item.kind == ItemKind::in_macro)
    return fail("{} is declared through the macro {}!, which is not expanded", describe(item),
                excerpt_of(item.node));
  if (const Attribute* macro = find_macro_attribute(item.attributes))
    return fail("#[{}] may be a macro that rewrites {}", macro->name, describe(item));
  const auto is_lifetime = [](const HostNode& parameter) { return parameter.kind() == "lifetime_parameter"; };
  if (!std::ranges::all_of(item.node.field("type_parameters").children(), is_lifetime))
    return fail("{} is generic, and generics are not read", describe(item));
  return {};
}

/// The settings that the manifests leave possible.
std::vector<GlamFeatures> possible_features(Manifests& manifests, const Path& file) {
  const auto may_be = [](Feature feature, bool is_on) {
    return feature != (is_on ? Feature::off : Feature::on);
  };
  const Feature scalar_math = manifests.glam_feature(file, "scalar-math");
  const Feature cuda = manifests.glam_feature(file, "cuda");
  std::vector<GlamFeatures> all{{false, false}, {false, true}, {true, false}, {true, true}};
  std::erase_if(all, [&](GlamFeatures each) {
    return !may_be(scalar_math, each.scalar_math) || !may_be(cuda, each.cuda);
  });
  return all;
}

/// encase has had both `#[align(16)]` and `#[shader(align(16))]`.
Attributes encase_attributes_of(const Member& field) {
  Attributes all = arguments_of(field.attributes, "shader");
  all.append_range(field.attributes);
  std::erase_if(all, [](const Attribute& each) { return each.name != "align" && each.name != "size"; });
  return all;
}

}  // namespace

Result<SizedType> layout_of(const Item& item, Modules& modules, Manifests& manifests) {
  const Item* definition = &item;
  ReadingBudget budget;
  for (std::size_t step = 0;
       definition != nullptr && definition->kind == ItemKind::alias && step < limits::nesting; ++step) {
    const QualifiedName target = path_of(definition->node.field("type"));
    if (target.empty()) break;
    definition = modules.resolve(*definition->scope, target, Namespace::types, budget).value_or(Meaning{}).item;
  }
  const bool is_serialized = definition != nullptr && derives(definition->attributes, "ShaderType");
  return LayoutReader{modules, manifests, is_serialized}.read_item(item);
}

Result<SizedType> LayoutReader::read_item(const Item& item) {
  return check_readable(item).and_then([&]() -> Result<SizedType> {
    if (item.kind == ItemKind::alias) return read_type(*item.scope, item.node.field("type"));
    if (is_serialized_ && !derives(item.attributes, "ShaderType"))
      return fail("{} does not derive ShaderType, so what encase writes for it is not known", describe(item));
    return item.kind == ItemKind::enumeration ? read_enum(item) : read_record(item);
  });
}

Result<SizedType> LayoutReader::read_record(const Item& item) {
  const Result<Representation> repr =
      is_serialized_ ? Representation{.is_fixed = true} : representation_of(item);
  if (!repr) return std::unexpected(repr.error());
  if (!repr->is_fixed)
    return fail("{} has no #[repr(C)], so rustc is free to reorder its fields: add that", describe(item));
  if (item.kind == ItemKind::flags) return read_type(*item.scope, item.node);
  RecordBuilder record{repr->pack};
  const std::optional<Bytes> offset = item.node.kind() == "union_item" ? std::optional<Bytes>{0} : std::nullopt;
  std::size_t index = 0;
  for (const Member& field : members_in(item.node.field("body"))) {
    const Attributes placement = is_serialized_ ? encase_attributes_of(field) : Attributes{};
    if (find_attribute(field.attributes, "cfg") != nullptr ||
        std::ranges::any_of(placement, &Attribute::is_conditional))
      return fail("the field at {} depends on a cfg", HostSyntax{item.scope->file, field.node}.place());
    Result<SizedType> member = read_field(item, field, index++);
    if (!member) return member;
    member->alignment = std::max(member->alignment, number_in(find_attribute(placement, "align")).value_or(1));
    record.add(std::move(*member), offset, number_in(find_attribute(placement, "size")).value_or(0));
  }
  return std::move(record).finish(repr->alignment).transform([this](SizedType sized) {
    sized.type.is_serialized = is_serialized_;
    return sized;
  });
}

Result<SizedType> LayoutReader::read_field(const Item& item, const Member& field, std::size_t index) {
  const bool is_named = field.node.kind() == "field_declaration";
  return read_type(*item.scope, is_named ? field.node.field("type") : field.node)
      .transform([&](SizedType member) {
        const HostNode name = field.node.field("name");
        if (is_named) return declared_at(std::move(member), plain_identifier(name), {item.scope->file, name});
        // With no place, it is known by the member that holds it.
        member.type.name = std::to_string(index);
        return member;
      });
}

Result<SizedType> LayoutReader::read_enum(const Item& item) {
  const Result<Representation> repr = representation_of(item);
  if (!repr) return std::unexpected(repr.error());
  const std::vector<Member> variants = members_in(item.node.field("body"));
  const auto has_fields = [](const Member& variant) { return static_cast<bool>(variant.node.field("body")); };
  const bool is_c = find_attribute(arguments_of(item.attributes, "repr"), "C") != nullptr;
  if ((!repr->integer && !is_c) || repr->alignment > 1 || std::ranges::any_of(variants, has_fields))
    return fail("the enum {} is not a plain integer: give it #[repr(u32)] and no fields", describe(item));
  if (repr->integer) return *repr->integer;
  // It is C's int, as long as that holds the values.
  for (const Member& variant : variants) {
    const HostNode stated = variant.node.field("value");
    const Result<HostInteger> value = stated ? evaluate(*item.scope, stated) : 0;
    if (!value || !std::in_range<std::int32_t>(*value))
      return fail("the size of the enum {} depends on its values: give it #[repr(u32)]", describe(item));
  }
  return sized_scalar(HostKind::integer, 4);
}

Result<SizedType> LayoutReader::read_type(const Scope& scope, const HostNode& type) {
  const auto read = [&]() -> Result<SizedType> {
    const std::string_view kind = type.kind();
    if (kind == "array_type") return read_array(scope, type.field("element"), type.field("length"));
    if (kind == "unit_type") return SizedType{};
    if (kind == "tuple_type" && !type.child(",")) return read_type(scope, type.first());
    if (kind == "tuple_type")
      return unknown_type(scope, type, "is a tuple, whose order rustc chooses: use an array or a struct");
    if (kind == "reference_type" && is_serialized_) return read_type(scope, type.field("type"));
    if (kind == "macro_invocation")
      return unknown_type(scope, type, "comes from a macro, which is not expanded");
    if (kind == "primitive_type") return read_library(scope, type, {std::string{type.text()}});
    return read_named(scope, type);
  };
  return budget_.spend_on(read).transform([&](SizedType sized) { return spelled_as(std::move(sized), type); });
}

/// With no `length`, it is sized at run time.
Result<SizedType> LayoutReader::read_array(const Scope& scope, const HostNode& element,
                                           const HostNode& length) {
  if (!length && !is_serialized_) return unknown_type(scope, element, "is in a slice, which has no fixed size");
  const Result<std::uint64_t> count = length ? evaluate_length(scope, length) : 0;
  if (!count) return std::unexpected(count.error());
  return read_type(scope, element)
      .and_then([&](SizedType sized) { return sized_array(std::move(sized), *count); })
      .transform([&](SizedType array) {
        array.type.is_serialized = !length;
        return array;
      });
}

Result<SizedType> LayoutReader::read_named(const Scope& scope, const HostNode& type) {
  const QualifiedName path = path_of(type.kind() == "generic_type" ? type.field("type") : type);
  if (path.empty()) return unknown_type(scope, type, "is not plain data");
  const Result<Meaning> meaning = modules_->resolve(scope, path, Namespace::types, budget_);
  if (!meaning) return std::unexpected(meaning.error());
  if (!meaning->external.empty()) return read_library(scope, type, meaning->external);
  if (meaning->item == nullptr || !meaning->variant.empty())
    return unknown_type(scope, type, "is not a struct, an enum or an alias");
  return read_item(*meaning->item);
}

Result<SizedType> LayoutReader::read_library(const Scope& scope, const HostNode& type,
                                             const QualifiedName& path) {
  if (path.size() == 1 && is_one_of(path.front(), {"usize", "isize", "u128", "i128"}))
    return unknown_type(scope, type, "has a layout that depends on the target: use u32 or u64");
  std::optional<LibraryType> known = library_type(path);
  if (!known) {
    return unknown_type(scope, type,
                        path.size() == 1 ? "is neither declared in the project nor a known library's"
                                         : fmt::format("is {}, whose layout is not known", join(path, "::")));
  }
  const auto is_as_known = [&](GlamFeatures features) { return library_type(path, features) == known; };
  if (!is_serialized_ && !is_as_known({.scalar_math = true, .cuda = true})) {
    const std::vector<GlamFeatures> possible = possible_features(*manifests_, scope.file->path);
    known = library_type(path, possible.front());
    if (!std::ranges::all_of(possible, is_as_known))
      return unknown_type(
          scope, type,
          "depends on glam's feature scalar-math or cuda, which Cargo.toml turns on for some builds");
  }
  std::vector<HostNode> arguments = type.field("type_arguments").children();
  std::erase_if(arguments, [](const HostNode& each) { return each.kind() == "lifetime"; });
  using enum LibraryType::Form;
  if (known->form == marker) return SizedType{};
  const std::size_t needed =
      (known->scalar.empty() ? 1 : 0) + (known->rows == 0 ? 1 : 0) + (known->columns == 0 ? 1 : 0);
  if (arguments.size() != needed)
    return unknown_type(scope, type, "has other arguments than that library's type takes");
  if (known->form == numbers) return read_numbers(scope, *known, std::move(arguments));
  if (known->form != wrapper && !is_serialized_)
    return unknown_type(scope, type, "keeps its data behind a pointer");
  return known->form == list ? read_array(scope, arguments.front(), {}) : read_type(scope, arguments.front());
}

Result<SizedType> LayoutReader::read_numbers(const Scope& scope, LibraryType type,
                                             std::vector<HostNode> arguments) {
  for (std::uint64_t* count : {&type.columns, &type.rows}) {
    if (*count != 0) continue;
    const Result<std::uint64_t> value = evaluate_length(scope, arguments.back());
    if (!value) return std::unexpected(value.error());
    *count = *value;
    arguments.pop_back();
  }
  Result<SizedType> column =
      type.scalar.empty() ? read_type(scope, arguments.front()) : *primitive_type(type.scalar);
  if (!column) return column;
  const bool is_vector = type.rows >= 2 && type.rows <= 4 && column->type.children.empty();
  if (is_vector) {
    column = sized_vector(*column, std::string_view{"xyzw"}.substr(0, type.rows));
    // WGSL, "Alignment and Size": a vec3 is aligned as a vec4 is, and is not padded.
    if (is_serialized_) column->alignment *= std::bit_ceil(type.rows);
  } else if (type.rows != 1) {
    column = sized_array(std::move(*column), type.rows);
  }
  const auto with_alignment = [this](Bytes alignment) {
    return [this, alignment](SizedType sized) {
      return is_serialized_ ? std::move(sized) : aligned_to(std::move(sized), alignment);
    };
  };
  return column.transform(with_alignment(type.column_alignment))
      .and_then([&](SizedType sized) {
        return type.columns == 1 ? std::move(sized) : sized_array(std::move(sized), type.columns);
      })
      .transform(with_alignment(type.alignment));
}

}  // namespace core::rust
