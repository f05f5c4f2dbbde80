#include "core/host/csharp/csharp_libraries.hpp"

#include <map>

#include "core/base/text.hpp"

namespace core::csharp {
namespace {

using Library = std::map<QualifiedName, SizedType>;

SizedType keyword_scalar(std::string_view keyword, HostKind kind, Bytes size) {
  SizedType scalar = sized_scalar(kind, size);
  scalar.type.type_name = keyword;
  return scalar;
}

SizedType numbers_of(const SizedType& component, std::size_t count) {
  return sized_vector(component, std::string_view{"xyzw"}.substr(0, count));
}

SizedType vectors_of(const SizedType& component, std::size_t count, std::size_t vectors) {
  return *sized_array(numbers_of(component, count), vectors);
}

void add_system(Library& library) {
  using enum HostKind;
  library[{"System", "Boolean"}] = keyword_scalar("bool", boolean, 1);
  library[{"System", "Char"}] = keyword_scalar("char", integer, 2);
  library[{"System", "Byte"}] = keyword_scalar("byte", integer, 1);
  library[{"System", "SByte"}] = keyword_scalar("sbyte", integer, 1);
  library[{"System", "Int16"}] = keyword_scalar("short", integer, 2);
  library[{"System", "UInt16"}] = keyword_scalar("ushort", integer, 2);
  library[{"System", "Int32"}] = keyword_scalar("int", integer, 4);
  library[{"System", "UInt32"}] = keyword_scalar("uint", integer, 4);
  library[{"System", "Int64"}] = keyword_scalar("long", integer, 8);
  library[{"System", "UInt64"}] = keyword_scalar("ulong", integer, 8);
  library[{"System", "Half"}] = keyword_scalar("Half", floating, 2);
  library[{"System", "Double"}] = keyword_scalar("double", floating, 8);
  const SizedType single = library[{"System", "Single"}] = keyword_scalar("float", floating, 4);

  for (const std::size_t count : {2, 3, 4})
    library[{"System", "Numerics", fmt::format("Vector{}", count)}] = numbers_of(single, count);
  for (const char* name : {"Quaternion", "Plane"})
    library[{"System", "Numerics", name}] = numbers_of(single, 4);
  library[{"System", "Numerics", "Matrix3x2"}] = vectors_of(single, 2, 3);
  library[{"System", "Numerics", "Matrix4x4"}] = vectors_of(single, 4, 4);
}

void add_unity_engine(Library& library) {
  const SizedType single = library.at({"System", "Single"});
  const SizedType integer = library.at({"System", "Int32"});
  for (const std::size_t count : {2, 3, 4})
    library[{"UnityEngine", fmt::format("Vector{}", count)}] = numbers_of(single, count);
  for (const std::size_t count : {2, 3})
    library[{"UnityEngine", fmt::format("Vector{}Int", count)}] = numbers_of(integer, count);
  for (const char* name : {"Quaternion", "Plane", "Rect", "BoundingSphere"})
    library[{"UnityEngine", name}] = numbers_of(single, 4);
  for (const char* name : {"Bounds", "Ray"}) library[{"UnityEngine", name}] = vectors_of(single, 3, 2);
  library[{"UnityEngine", "RectInt"}] = numbers_of(integer, 4);
  library[{"UnityEngine", "Matrix4x4"}] = vectors_of(single, 4, 4);
  library[{"UnityEngine", "Color"}] = sized_vector(single, "rgba");
  // Its bytes share their place with an int.
  library[{"UnityEngine", "Color32"}] = aligned_to(sized_vector(library.at({"System", "Byte"}), "rgba"), 4);
}

void add_unity_mathematics(Library& library) {
  const auto add = [&library](const std::string& name, const SizedType& type) {
    library[{"Unity", "Mathematics", name}] = type;
  };
  for (const char* scalar : {"Single", "Double", "Int32", "UInt32", "Boolean", "Half"}) {
    const SizedType component = library.at({"System", scalar});
    const std::string stem = lowercase(component.type.type_name);
    for (const std::size_t rows : {2, 3, 4}) {
      add(fmt::format("{}{}", stem, rows), numbers_of(component, rows));
      for (const std::size_t columns : {2, 3, 4}) {
        if (stem != "half")
          add(fmt::format("{}{}x{}", stem, rows, columns), vectors_of(component, rows, columns));
      }
    }
  }
  add("half", library.at({"System", "Half"}));
  add("quaternion", numbers_of(library.at({"System", "Single"}), 4));
}

}  // namespace

std::optional<SizedType> library_type(const QualifiedName& name) {
  static const Library library = [] {
    Library all;
    add_system(all);
    add_unity_engine(all);
    add_unity_mathematics(all);
    return all;
  }();
  const auto found = library.find(name);
  return found == library.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace core::csharp
