#include "core/host/csharp/csharp_layout.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "core/base/text.hpp"
#include "core/host/csharp/csharp_libraries.hpp"

namespace core::csharp {
namespace {

/// The value of `Name = value`, or with no name that of the first plain argument.
HostNode argument_of(const HostNode& attribute, std::string_view name = {}) {
  for (const HostNode& argument : attribute.child("attribute_argument_list").children()) {
    const std::string_view given = argument.child("=") ? argument.first().text() : "";
    if (given == name) return argument.children().back();
  }
  return {};
}

/// `Explicit`, of `LayoutKind.Explicit`.
std::string enum_argument_of(const HostNode& attribute) {
  const QualifiedName path = path_of(argument_of(attribute));
  return path.empty() ? "" : path.back();
}

/// Null if it has none.
Result<HostNode> attribute_of(const Scope& scope, const HostNode& declaration, std::string_view name) {
  const std::vector<Member> found = attributes_of(declaration, name);
  if (found.empty()) return HostNode{};
  if (found.front().is_conditional)
    return fail("the {} at {} depends on an #if", name, HostSyntax{scope.file, found.front().node}.place());
  return found.front().node;
}

Result<void> check_is_struct(const Declaration& part) {
  if (part.is_damaged) return fail("{} has a syntax error in it or just before it", part.describe());
  if (part.node.child("type_parameter_list"))
    return fail("{} is generic, and generics are not read", part.describe());
  if (!part.node.child("struct") && part.node.kind() != "enum_declaration")
    return fail("{} is a reference type, whose layout the runtime chooses: make it a struct", part.describe());
  return {};
}

Result<std::vector<Storage>> storage_of_parts(const Meaning& type, bool is_explicit) {
  std::vector<Storage> fields;
  for (const Declaration* part : type.parts) {
    const Result<std::vector<Storage>> own = storage_of(*part);
    if (!own) return own;
    if (own->empty()) continue;
    if (part->is_conditional && type.parts.size() > 1)
      return fail("the part {} depends on an #if", part->describe());
    if (!fields.empty() && !is_explicit)
      return fail("{} and {} are in two parts of a struct, so they have no order: move them into one",
                  fields.back().describe(), own->front().describe());
    fields.append_range(*own);
  }
  return fields;
}

/// The type of its elements, if it is the inline array of C# before 12, as exports and binding generators write
/// it: an indexer over the fields `e0`, `e1` and so on.
HostNode indexed_type_of(const std::vector<Storage>& fields) {
  const auto is_element = [](const Storage& field) {
    const std::string_view name = field.identifier.text();
    return name.starts_with('e') && parse_decimal(name.substr(1)) && !field.length &&
           attributes_of(field.declaration, "MarshalAs").empty();
  };
  if (fields.empty() || !std::ranges::all_of(fields, is_element)) return {};
  const HostNode type = fields.front().scope->type.field("body").child("indexer_declaration").field("type");
  return type.kind() == "ref_type" ? type.field("type") : type;
}

/// `record` must be filled by such elements, or by shorter arrays of them.
Result<SizedType> as_array_of(SizedType element, const SizedType& record, const Declaration& type) {
  Bytes end = 0;
  for (const HostType& field : record.type.children) {
    const bool is_run =
        field.kind == HostKind::array && field.children.front().type_name == element.type.type_name;
    if (field.offset != end || (field.type_name != element.type.type_name && !is_run)) break;
    end += field.size;
  }
  if (end != record.type.size)
    return fail("{} is written as an array, but its elements do not fill it", type.describe());
  const std::uint64_t length = end / element.type.size;
  return sized_array(std::move(element), length).transform([&](SizedType array) {
    array.alignment = record.alignment;
    return array;
  });
}

}  // namespace

Result<SizedType> layout_of(const Declaration& type, Names& names) {
  return names.whole_of(type).and_then(
      [&names](const Meaning& whole) { return LayoutReader{names}.read_declared(whole); });
}

Result<SizedType> LayoutReader::read_declared(const Meaning& type) {
  if (type.parts.empty()) return *library_type(type.name);
  for (const Declaration* part : type.parts) {
    if (Result<void> checked = check_is_struct(*part); !checked) return std::unexpected(checked.error());
  }
  if (const Declaration& first = *type.parts.front(); first.node.kind() == "enum_declaration") {
    const HostNode base = first.node.child("base_list").first();
    return base ? read_type(*first.scope->parent, base) : sized_scalar(HostKind::integer, 4);
  }
  return read_placement(type).and_then([&](const Placement& placement) {
    return storage_of_parts(type, placement.is_explicit).and_then([&](const std::vector<Storage>& fields) {
      const Declaration& first = *type.parts.front();
      const HostNode indexed = placement.inline_length == 0 ? indexed_type_of(fields) : HostNode{};
      Result<SizedType> record = read_struct(type, placement, fields);
      if (!record || !indexed) return record;
      return read_type(*fields.front().scope, indexed).and_then([&](SizedType element) {
        return as_array_of(std::move(element), *record, first);
      });
    });
  });
}

Result<LayoutReader::Placement> LayoutReader::read_placement(const Meaning& type) {
  Placement placement;
  for (const Declaration* part : type.parts) {
    const Result<HostNode> layout = attribute_of(*part->scope, part->node, "StructLayout");
    const Result<HostNode> array = attribute_of(*part->scope, part->node, "InlineArray");
    if (!layout || !array) return std::unexpected((layout ? array : layout).error());
    if ((*layout || *array) && part->is_conditional && type.parts.size() > 1)
      return fail("the part {} depends on an #if", part->describe());
    if (*layout) {
      if (Result<void> read = read_struct_layout(*part, *layout, placement); !read)
        return std::unexpected(read.error());
    }
    if (*array) {
      const Result<Bytes> length = evaluate_count(*part->scope, argument_of(*array));
      if (!length) return std::unexpected(length.error());
      placement.inline_length = *length;
    }
  }
  return placement;
}

Result<void> LayoutReader::read_struct_layout(const Declaration& part, const HostNode& attribute,
                                              Placement& placement) {
  const std::string kind = enum_argument_of(attribute);
  if (kind != "Sequential" && kind != "Explicit")
    return fail("{} has the layout {}, so the runtime chooses its order: use LayoutKind.Sequential",
                part.describe(), excerpt_of(argument_of(attribute)));
  placement.is_explicit = kind == "Explicit";
  for (const auto& [name, number] : {std::pair{"Pack", &placement.pack}, std::pair{"Size", &placement.size}}) {
    const HostNode value = argument_of(attribute, name);
    const Result<Bytes> stated = value ? evaluate_count(*part.scope, value) : 0;
    if (!stated) return std::unexpected(stated.error());
    *number = *stated;
  }
  if (placement.pack != 0 && !std::has_single_bit(placement.pack))
    return fail("the Pack of {} is not a power of two", part.describe());
  return {};
}

Result<SizedType> LayoutReader::read_struct(const Meaning& type, const Placement& placement,
                                            const std::vector<Storage>& fields) {
  RecordBuilder record{placement.pack == 0 ? std::nullopt : std::optional{placement.pack}};
  // Each of an array's types is read once, since a long one is arrays of arrays.
  const bool is_array = placement.inline_length == 0 && indexed_type_of(fields);
  std::map<std::string_view, SizedType> elements;
  for (const Storage& field : fields) {
    const auto known = elements.find(field.type.text());
    Result<SizedType> member = known != elements.end() ? known->second : read_field(field);
    if (member && is_array) elements.try_emplace(field.type.text(), *member);
    if (member && placement.inline_length > 0)
      member = sized_array(std::move(*member), placement.inline_length);
    if (!member) return member;
    std::optional<Bytes> offset;
    if (placement.is_explicit) {
      const Result<Bytes> stated = read_offset(field);
      if (!stated) return std::unexpected(stated.error());
      offset = *stated;
    }
    record.add(declared_at(std::move(*member), plain_identifier(field.identifier),
                           {field.scope->file, field.identifier}),
               offset);
  }
  const Bytes size = std::max({record.end(), placement.size, Bytes{1}});
  return std::move(record).finish().and_then([&](SizedType sized) -> Result<SizedType> {
    // .NET does not round a stated size up.
    if (placement.size != 0 && size % sized.alignment != 0)
      return fail("the size of {} is {}, which a runtime may round up: state a Size that is a multiple of {}",
                  type.parts.front()->describe(), size, sized.alignment);
    sized.type.size = std::max(sized.type.size, size);
    if (placement.inline_length == 0 || sized.type.children.size() != 1) return sized;
    HostType array = std::move(sized.type.children.front());
    array.name.clear();
    array.path = {};
    return SizedType{std::move(array), sized.alignment};
  });
}

Result<Bytes> LayoutReader::read_offset(const Storage& field) {
  return attribute_of(*field.scope, field.declaration, "FieldOffset")
      .and_then([&](const HostNode& attribute) -> Result<Bytes> {
        if (!attribute) return fail("{} has no FieldOffset, which an explicit layout needs", field.describe());
        return evaluate_count(*field.scope, argument_of(attribute));
      });
}

Result<SizedType> LayoutReader::read_field(const Storage& field) {
  const Result<HostNode> marshal = attribute_of(*field.scope, field.declaration, "MarshalAs");
  if (!marshal) return std::unexpected(marshal.error());
  const std::string form = enum_argument_of(*marshal);
  const bool is_marshalled_array = form == "ByValArray" && field.type.kind() == "array_type" &&
                                   argument_of(*marshal, "SizeConst") && !argument_of(*marshal, "ArraySubType");
  const bool is_narrowed = (field.type.text() == "bool" && is_one_of(form, {"U1", "I1"})) ||
                           (field.type.text() == "char" && is_one_of(form, {"U2", "I2"}));
  if (*marshal && !is_marshalled_array && (!is_narrowed || field.length))
    return fail("{} may be marshalled otherwise than it is stored: remove its MarshalAs", field.describe());
  const HostNode length = is_marshalled_array ? argument_of(*marshal, "SizeConst") : field.length;
  Result<SizedType> type =
      read_type(*field.scope, is_marshalled_array ? field.type.field("type") : field.type, is_narrowed);
  if (!type || !length) return type;
  return evaluate_count(*field.scope, length)
      .and_then([&](Bytes count) { return sized_array(std::move(*type), count); })
      .transform([](SizedType array) {
        array.type.type_name = fmt::format("{}[{}]", array.type.children.front().type_name, array.type.length);
        return array;
      });
}

Result<SizedType> LayoutReader::read_type(const Scope& scope, const HostNode& type,
                                          bool is_sized_as_in_memory) {
  const auto unknown = [&](std::string_view reason) {
    return fail("the type '{}' at {} {}", excerpt_of(type), HostSyntax{scope.file, type}.place(), reason);
  };
  if (path_of(type).empty())
    return unknown(type.kind() == "generic_name" ? "is generic, and generics are not read"
                                                 : "is not plain data with one size on every target");
  return names_->resolve(scope, type, Wanted::type, budget_)
      .and_then([&](const Meaning& meaning) -> Result<SizedType> {
        if (!is_sized_as_in_memory && meaning.name == QualifiedName{"System", "Boolean"})
          return unknown("takes 1 byte in memory and 4 when it is marshalled: use int or uint");
        if (!is_sized_as_in_memory && meaning.name == QualifiedName{"System", "Char"})
          return unknown("takes 2 bytes in memory and may take 1 when it is marshalled: use ushort");
        return budget_.spend_on([&] { return read_declared(meaning); });
      })
      .transform([&](SizedType sized) { return spelled_as(std::move(sized), type); });
}

}  // namespace core::csharp
