#include "core/host/rust/rust_libraries.hpp"

#include <algorithm>
#include <map>

#include "core/base/text.hpp"

namespace core::rust {
namespace {

using Form = LibraryType::Form;

struct Shape {
  std::uint64_t rows = 1;
  std::uint64_t columns = 0;  // 0 when the name has one number
};

/// Of a name that is `stem` and then `3` or `3x4`, with no number above `most`.
std::optional<Shape> shape_after(std::string_view stem, std::string_view name, char most = '4') {
  if (!name.starts_with(stem)) return std::nullopt;
  name.remove_prefix(stem.size());
  const auto number_at = [&](std::size_t at) -> std::uint64_t {
    return name[at] >= '1' && name[at] <= most ? name[at] - '0' : 0;
  };
  if (name.size() == 1 && number_at(0) > 0) return Shape{number_at(0)};
  if (name.size() == 3 && name[1] == 'x' && number_at(0) > 0 && number_at(2) > 0)
    return Shape{number_at(0), number_at(2)};
  return std::nullopt;
}

LibraryType matrix_of(Shape shape) {
  return {.rows = shape.rows, .columns = shape.columns > 0 ? shape.columns : shape.rows};
}

std::optional<LibraryType> glam_shape(std::string_view name) {
  if (name == "Quat") return LibraryType{.rows = 4};
  if (const auto shape = shape_after("Vec", name)) return LibraryType{.rows = shape->rows};
  if (const auto shape = shape_after("Mat", name)) return matrix_of(*shape);
  if (const auto shape = shape_after("Affine", name)) return matrix_of({shape->rows, shape->rows + 1});
  return std::nullopt;
}

std::optional<LibraryType> glam_type(std::string_view name, GlamFeatures features) {
  static const std::map<std::string_view, std::string_view> scalars{
      {"", "f32"},  {"D", "f64"},   {"I", "i32"},   {"U", "u32"},   {"I8", "i8"},
      {"U8", "u8"}, {"I16", "i16"}, {"U16", "u16"}, {"I64", "i64"}, {"U64", "u64"}};
  const bool is_padded = is_one_of(name, {"Vec3A", "Mat3A", "Affine3A"});
  if (is_padded) name.remove_suffix(1);
  const std::size_t stem = std::min(name.find_first_of("AMQV"), name.size());
  const auto scalar = scalars.find(name.substr(0, stem));
  std::optional<LibraryType> type = glam_shape(name.substr(stem));
  if (!type || scalar == scalars.end()) return std::nullopt;
  type->scalar = scalar->second;
  if (is_padded) type->column_alignment = 16;
  if (features.cuda && type->rows != 3 && !name.ends_with("Quat"))
    type->column_alignment = std::min<Bytes>(16, type->rows * primitive_type(type->scalar)->type.size);
  if (!features.scalar_math && is_one_of(name, {"Vec4", "Quat", "Mat2", "Mat4", "Affine2"}))
    type->alignment = 16;
  return type;
}

std::optional<LibraryType> nalgebra_type(std::string_view name) {
  if (is_one_of(name, {"SVector", "RowSVector", "Point"})) return LibraryType{.rows = 0};
  if (name == "SMatrix") return LibraryType{.rows = 0, .columns = 0};
  if (name == "Quaternion" || name == "UnitQuaternion") return LibraryType{.rows = 4};
  for (const std::string_view stem : {"Vector", "RowVector", "UnitVector", "Point", "Translation"}) {
    if (const auto shape = shape_after(stem, name, '6')) return LibraryType{.rows = shape->rows};
  }
  return shape_after("Matrix", name, '6')
      .or_else([&] { return shape_after("Rotation", name); })
      .transform(matrix_of);
}

/// Of cgmath and mint, which name them alike.
std::optional<LibraryType> plain_math_type(std::string_view name) {
  if (name == "Quaternion") return LibraryType{.rows = 4};
  if (name == "Rad" || name == "Deg") return LibraryType{.form = Form::wrapper};
  if (const auto shape = shape_after("Vector", name).or_else([&] { return shape_after("Point", name); }))
    return LibraryType{.rows = shape->rows};
  if (const auto shape = shape_after("RowMatrix", name))
    return matrix_of({shape->columns > 0 ? shape->columns : shape->rows, shape->rows});
  return shape_after("Matrix", name)
      .or_else([&] { return shape_after("ColumnMatrix", name); })
      .transform(matrix_of);
}

std::optional<LibraryType> standard_type(std::string_view name) {
  static const std::map<std::string_view, std::string_view> aliases{{"c_short", "i16"}, {"c_ushort", "u16"},
                                                                    {"c_int", "i32"},   {"c_uint", "u32"},
                                                                    {"c_float", "f32"}, {"c_double", "f64"}};
  if (const auto alias = aliases.find(name); alias != aliases.end())
    return LibraryType{.scalar = std::string{alias->second}};
  if (is_one_of(name, {"Cell", "ManuallyDrop", "MaybeUninit", "NonZero", "UnsafeCell", "Wrapping"}))
    return LibraryType{.form = Form::wrapper};
  if (is_one_of(name, {"Arc", "Box", "Cow", "Rc"})) return LibraryType{.form = Form::pointer};
  if (is_one_of(name, {"LinkedList", "Vec", "VecDeque"})) return LibraryType{.form = Form::list};
  if (name == "PhantomData") return LibraryType{.form = Form::marker};
  for (const std::string_view stem : {"Atomic", "NonZero"}) {
    const std::string scalar = name.starts_with(stem) ? lowercase(name.substr(stem.size())) : "";
    if (primitive_type(scalar)) return LibraryType{.scalar = scalar};
  }
  return std::nullopt;
}

bool is_standard(const QualifiedName& path) { return is_one_of(path.front(), {"alloc", "core", "std"}); }

/// Engines and shader crates pass glam's types on.
bool leads_to_glam(const QualifiedName& path) {
  return std::ranges::contains(path, "glam") || path.front() == "bevy_math" ||
         (is_one_of(path.front(), {"bevy", "macroquad"}) && is_one_of(path[1], {"math", "prelude"}));
}

}  // namespace

std::optional<SizedType> primitive_type(std::string_view name) {
  const auto named = [name](HostKind kind, Bytes size) {
    SizedType scalar = sized_scalar(kind, size);
    scalar.type.type_name = name;
    return scalar;
  };
  if (name == "bool") return named(HostKind::boolean, 1);
  if (name == "char") return named(HostKind::integer, 4);
  if (!is_one_of(name, {"i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"}))
    return std::nullopt;
  return named(name.front() == 'f' ? HostKind::floating : HostKind::integer,
               *parse_decimal(name.substr(1)) / 8);
}

std::optional<LibraryType> library_type(const QualifiedName& path, GlamFeatures features) {
  const std::string& crate = path.front();
  const std::string& name = path.back();
  if (path.size() == 1) {
    if (primitive_type(name)) return LibraryType{.scalar = name};
    return name == "Vec" || name == "Box" ? standard_type(name) : std::nullopt;
  }
  if (is_standard(path)) return standard_type(name);
  if (crate.starts_with("bevy") && name == "LinearRgba") return LibraryType{.scalar = "f32", .rows = 4};
  if (name == "ArrayLength" && std::ranges::contains(path, "encase")) return LibraryType{.scalar = "u32"};
  if (leads_to_glam(path)) return glam_type(name, features);
  if (crate == "nalgebra") return nalgebra_type(name);
  if (crate == "cgmath" || crate == "mint") return plain_math_type(name);
  if (crate == "half" && name == "f16") return LibraryType{.scalar = name};
  if (crate == "ash" && is_one_of(name, {"DeviceAddress", "DeviceSize"})) return LibraryType{.scalar = "u64"};
  if (crate == "ash" && name == "Bool32") return LibraryType{.scalar = "u32"};
  return std::nullopt;
}

std::string_view measuring_function(const QualifiedName& path) {
  const bool is_one = !path.empty() && (path.size() == 1 || is_standard(path)) &&
                      is_one_of(path.back(), {"size_of", "align_of"});
  return is_one ? path.back() : std::string_view{};
}

bool is_library_item(const QualifiedName& path) {
  return library_type(path) || !measuring_function(path).empty();
}

bool is_known_crate(std::string_view package) {
  return is_one_of(package, {"cgmath", "glam", "mint", "nalgebra"});
}

}  // namespace core::rust
