// What a compiled shader does with its resources. Plain values, so they can cross to another process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.hpp"
#include "core/base/path.hpp"
#include "core/model/shader_kind.hpp"
#include "core/model/type.hpp"

namespace core {

enum class AccessMode : std::uint8_t {
  read,
  write,
  read_write,  // an atomic
  query,       // of the size or the length only
};
template <>
inline constexpr auto enum_names<AccessMode> = names("read", "write", "read-write", "query");

/// One instruction reaching one resource. Push constants and shader records count as resources.
struct Access {
  std::string resource;  // a CompiledResource's name; empty when tracing failed
  AccessMode mode = AccessMode::read;
  std::string function;  // without the parameter types that glslang appends
  Path path;
  std::uint32_t line = 0;  // from 1; 0 when unknown

  /// Into the array of descriptors, outermost first. An index that is not a constant is empty.
  std::vector<std::optional<std::uint64_t>> indices;
  bool nonuniform = false;        // it is marked so
  bool first_invocation = false;  // a first-invocation read was on the way of the index or the handle
  bool index_varies = false;      // an index derives from something that differs within the invocation group
  std::string varies_with;        // that something: an input's or a built-in's name, or a phrase
  bool may_be_uniform = false;    // it is a flat input or the instance, which some draws never change
  Path index_path;                // where the array of descriptors was indexed, which may be in a caller
  std::uint32_t index_line = 0;

  bool is_increment = false;     // an atomic one, or a decrement
  bool is_array_length = false;  // it asks for the length of a block's runtime array
  bool is_whole_array = false;   // it uses a block's runtime array other than by indexing

  auto operator<=>(const Access&) const = default;
};

struct EntryUsage {
  std::string name;
  std::optional<Stage> stage;
  std::vector<std::string> resources;  // statically used, as Vulkan defines it; push constants too
  std::vector<Access> accesses;        // in the order of the module, each once
  bool is_traced = true;               // else `accesses` are unknown
  std::vector<std::string> unproven;   // those of `resources` that the build's optimiser may yet drop
};

/// The second bearer of a name in a module has its id after it, as in `tex%12`.
inline std::string_view without_id(std::string_view name) { return name.substr(0, name.find('%', 1)); }

/// Of a storage image or a storage texel buffer.
struct ImageFormat {
  std::string resource;
  std::string format;               // as GLSL spells it; empty for Unknown
  Scalar scalar = Scalar::float32;  // what the shader reads and writes

  bool operator==(const ImageFormat&) const = default;
};

}  // namespace core
