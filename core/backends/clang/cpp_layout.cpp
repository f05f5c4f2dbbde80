#include "core/backends/clang/cpp_layout.hpp"

#include <algorithm>
#include <map>

#include "core/base/limits.hpp"
#include "core/base/path.hpp"

namespace core::clang {
namespace {

std::optional<HostKind> scalar_kind(TypeKind kind) {
  using enum TypeKind;
  if (kind == boolean) return HostKind::boolean;
  if ((kind >= first_integer && kind <= last_integer) || kind == enumeration || kind == pointer)
    return HostKind::integer;
  const bool is_floating = kind == float32 || kind == float64 || kind == long_double || kind == half ||
                           kind == float16 || kind == bfloat16;
  return is_floating ? std::optional{HostKind::floating} : std::nullopt;
}

/// Clang calls these "(unnamed struct at a.cpp:1:1)".
bool is_unnamed(std::string_view name) { return name.contains("(unnamed ") || name.contains("(anonymous "); }

class LayoutReader {
 public:
  LayoutReader(const CppUnit& unit, Trust& trust) : unit_(&unit), library_(&unit.library()), trust_(&trust) {}

  Result<HostType> read(Type written, std::size_t depth) {
    const Type type = library_->canonical(written);
    HostType host{.type_name = library_->take(library_->name_of_type(written))};
    if (is_unnamed(host.type_name)) host.type_name = "struct";
    if (depth > limits::nesting || ++members_ > limits::members) return fail("it has too many members");
    if (type.kind == TypeKind::record || type.kind == TypeKind::enumeration) {
      if (const std::string doubt = trust_->doubt_about(library_->declaration_of(type)); !doubt.empty())
        return fail("{}", doubt);
    }
    const long long size = type.kind == TypeKind::unsized_array ? 0 : library_->size_of(type);
    if (size < 0) return fail("the type '{}' is not defined", host.type_name);
    host.size = static_cast<Bytes>(size);
    if (type.kind == TypeKind::record) return with_members(std::move(host), type, depth);
    if (const std::optional<HostKind> kind = scalar_kind(type.kind)) {
      host.kind = *kind;
      return host;
    }
    const Type element = library_->element_of(type);
    if (element.kind < TypeKind::boolean) return fail("a shader cannot read the type '{}'", host.type_name);
    return read(element, depth + 1).transform([&](HostType inner) {
      host.kind = HostKind::array;
      host.length = static_cast<std::uint64_t>(std::max(library_->length_of(type), 0LL));
      host.stride = inner.size;
      host.children.push_back(std::move(inner));
      return std::move(host);
    });
  }

  void locate(HostType& host, Cursor declaration) {
    const Place place = library_->place_of(library_->location_of(declaration));
    // A library's own member, such as the array in std::array, is known by the member that holds it.
    if (place.file == nullptr || unit_->is_in_library(library_->location_of(declaration))) return;
    Path& path = paths_[place.file];
    if (path.empty()) path = unit_->path_of(place.file).without_links();
    host.path = path;
    // Our own copy of a file has no byte order mark.
    host.position =
        place.offset - (unit_->text_of(place.file).starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  }

 private:
  Result<void> add_bases(HostType& host, Type record, std::size_t depth) {
    const std::vector<Cursor> bases = library_->bases_of(record);
    for (const Cursor& base : bases) {
      Result<HostType> part = read(library_->type_of(base), depth + 1);
      if (!part) return std::unexpected(part.error());
      long long bits = bases.size() == 1 ? 0 : -1;
      if (library_->bit_offset_of_base != nullptr)
        bits = library_->bit_offset_of_base(library_->declaration_of(record), base);
      if (bits < 0) return fail("libclang does not say where the bases of '{}' are", host.type_name);
      part->offset = static_cast<Bytes>(bits) / 8;
      if (!part->children.empty()) host.children.push_back(std::move(*part));
    }
    return {};
  }

  Result<HostType> with_members(HostType host, Type record, std::size_t depth) {
    if (const Result<void> added = add_bases(host, record, depth); !added)
      return std::unexpected(added.error());
    for (const Cursor& field : library_->fields_of(record)) {
      Result<HostType> member = read(library_->type_of(field), depth + 1);
      if (!member) return member;
      const long long bits = library_->bit_offset_of_field(field);
      const bool follows_unseen_base = library_->visit_bases == nullptr && host.children.empty() && bits > 0;
      if (bits < 0 || follows_unseen_base)
        return fail("libclang does not say where the members of '{}' are", host.type_name);
      member->name = library_->take(library_->name_of(field));
      if (is_unnamed(member->name)) member->name.clear();
      member->offset = static_cast<Bytes>(bits) / 8;
      member->is_bit_field = library_->is_bit_field(field) != 0;
      if (member->is_bit_field)
        member->size = static_cast<Bytes>(bits % 8 + library_->bit_width_of(field) + 7) / 8;
      locate(*member, field);
      host.children.push_back(std::move(*member));
    }
    const bool is_std_array = host.children.size() == 1 && host.children.front().kind == HostKind::array &&
                              library_->take(library_->name_of_type(record)).starts_with("std::array<");
    if (!is_std_array) return host;
    HostType array = std::move(host.children.front());
    array.name.clear();
    array.type_name = host.type_name;
    return array;
  }

  const CppUnit* unit_;
  const Library* library_;
  Trust* trust_;
  std::size_t members_ = 0;
  std::map<Handle, Path> paths_;
};

}  // namespace

Result<HostType> layout_of(Cursor declaration, const CppUnit& unit, Trust& trust) {
  const bool is_variable = declaration.kind == CursorKind::variable || declaration.kind == CursorKind::field;
  const std::string doubt =
      is_variable ? trust.doubt_about_type_of(declaration) : trust.doubt_about(declaration);
  if (!doubt.empty()) return fail("{}", doubt);
  LayoutReader reader{unit, trust};
  return reader.read(unit.library().type_of(declaration), 0).transform([&](HostType type) {
    while (is_variable && type.kind == HostKind::array && type.children.front().kind == HostKind::record)
      type = HostType{type.children.front()};
    reader.locate(type, declaration);
    return type;
  });
}

}  // namespace core::clang
