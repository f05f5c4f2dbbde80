// What the interpreter knows of a C++ value. It has no types: a struct is the members that were given to it, by
// name or by position, and only the code that reads an API's struct knows which name has which position.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/source/source_file.hpp"

namespace core::flow {

/// A member's name, an index in decimal, or one of these.
using Key = std::string;
inline constexpr const char* any_index = "?";
inline constexpr const char* pointee = "*";

/// Where a value is kept.
struct Place {
  enum class Root : std::uint8_t {
    nowhere,
    local,
    shared,  // a field or a global, whose name starts `path`
  };
  Root root = Root::nowhere;
  std::size_t variable = 0;  // of a local
  std::string owner;         // the class that declares a field
  std::vector<Key> path;

  explicit operator bool() const { return root != Root::nowhere; }
  bool operator==(const Place&) const = default;
  [[nodiscard]] Place operator/(Key key) const;
  [[nodiscard]] Place parent() const;
};

enum class Kind : std::uint8_t {
  unknown,
  integer,  // a null pointer too
  text,     // a string, or whatever was made of a file's name: its bytes, or a shader module
  aggregate,
  pointer,
  shared,  // whatever the field or the global at `place` holds
  closure,
  // Handles. Their members are those of the struct that they were created from.
  set_layout,
  pipeline_layout,
  root_signature,
  versioned_root_signature,
};

enum class Shape : std::uint8_t { record, braces, c_array, std_array, vector };

struct Closure;

struct Value {
  Kind kind = Kind::unknown;
  Shape shape = Shape::record;
  bool is_zeroed = false;  // else the members that it does not list are unknown
  std::int64_t number = 0;
  std::optional<std::size_t> length;
  std::map<Key, Value> members;
  std::vector<SourceRange> literals;  // that a text was made of, without their quotes
  Place place;
  std::shared_ptr<const Closure> closure;
  SourceRange origin;  // for messages; equal values may differ in it

  bool operator==(const Value& other) const;
  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
  [[nodiscard]] bool is_handle() const { return kind >= Kind::set_layout; }
  [[nodiscard]] bool is_root_signature() const { return kind >= Kind::root_signature; }
  /// An integer, or all zeros.
  [[nodiscard]] std::optional<std::int64_t> integer() const;
  /// Those of `literals` that have an extension.
  [[nodiscard]] std::vector<SourceRange> file_names() const;

  [[nodiscard]] Value member(const Key& key) const;
  /// Of an API's struct, whose member `name` is at `position`.
  [[nodiscard]] Value field(const Key& name, std::size_t position) const;
  /// The member, to write to.
  Value& open(const Key& key);
};

Value integer_value(std::optional<std::int64_t> number);
Value pointer_to(Place place);
Value zeroed();
Value empty_braces();
/// All that stays true of a variable that was changed in an unknown way.
Value shape_of(const Value& value);
std::optional<std::size_t> index_in(const Key& key);

}  // namespace core::flow
