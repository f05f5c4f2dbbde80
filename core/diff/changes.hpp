// What moved between two versions of a project's shaders. It is plain data, which holds no file alive.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/model/resource.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

struct FileLine {
  Path path;
  std::uint32_t line = 0;  // from 1; 0 when there is none

  auto operator<=>(const FileLine&) const = default;
};

/// One version of a member.
struct MemberState {
  std::string name;
  std::string type;
  std::size_t position = 0;     // among its struct's members
  std::optional<Bytes> offset;  // from the start of its own struct
  std::optional<Bytes> size;
  std::optional<Bytes> stride;  // of an array
  std::optional<Bytes> matrix_stride;
  bool row_major = false;
  std::optional<std::uint32_t> first_bit;
  std::optional<std::uint32_t> bit_count;

  bool operator==(const MemberState&) const = default;
};

/// The first that applies. `repacked` is the same type with another size, stride or majorness.
enum class MemberChangeKind : std::uint8_t { added, removed, renamed, retyped, repacked, moved };
template <>
inline constexpr auto enum_names<MemberChangeKind> =
    names("added", "removed", "renamed", "retyped", "repacked", "moved");

struct MemberChange {
  MemberChangeKind kind = MemberChangeKind::moved;
  std::optional<MemberState> before;
  std::optional<MemberState> after;

  bool operator==(const MemberChange&) const = default;
};

/// How a struct's bytes changed under one packing.
struct LayoutChange {
  std::optional<Bytes> size_before;
  std::optional<Bytes> size_after;
  std::vector<MemberChange> members;  // as declared
  /// If not empty, the struct itself was not edited, and moved only because these structs in it did.
  std::set<std::string> follows;

  bool operator==(const LayoutChange&) const = default;
  /// False when members were only renamed.
  [[nodiscard]] bool moves_bytes() const;
};

/// The builds in which a struct changed alike.
struct LayoutGroup {
  LayoutChange change;
  std::set<std::pair<std::string, std::string>> packings;  // before and after
  std::set<Target> targets;
  std::set<std::string> variants;
};

enum class TwinVerdict : std::uint8_t { agrees, differs, unchecked };
template <>
inline constexpr auto enum_names<TwinVerdict> = names("agrees", "differs", "unchecked");

/// A host type that fills a changed struct, as it is now.
struct TwinState {
  Path path;
  std::string type;
  TwinVerdict verdict = TwinVerdict::unchecked;
  std::string message;  // the first disagreement, or why it is unchecked
};

struct StructChange {
  std::string name;
  std::string old_name;
  FileLine place;
  std::vector<LayoutGroup> layouts;
  PathSet shaders;
  std::vector<TwinState> twins;
};

/// One version of where a resource is bound.
struct SlotState {
  ResourceKind kind = ResourceKind::unknown;
  std::optional<SlotClass> slot_class;  // empty when it has no slot
  std::optional<std::uint32_t> space;
  std::optional<std::uint32_t> index;
  std::optional<std::uint64_t> count;

  bool operator==(const SlotState&) const = default;
};

/// A side is empty when the resource is not declared there.
struct SlotMove {
  std::optional<SlotState> before;
  std::optional<SlotState> after;
  std::set<Target> targets;
};

struct SlotChange {
  std::string name;
  FileLine place;  // in the old version, if it is gone
  std::vector<SlotMove> moves;
  PathSet shaders;
};

/// A side is empty for a file that is new, or deleted.
struct FileChange {
  Path before;
  Path after;

  auto operator<=>(const FileChange&) const = default;
};

/// A variant or a target that only one version is built in, so that there is nothing to compare it with.
struct BuildChange {
  bool is_added = false;
  std::string variant;  // empty for a target
  std::optional<Target> target;
  PathSet shaders;
};

enum class UnknownKind : std::uint8_t { broken, shader, layout, slot };
template <>
inline constexpr auto enum_names<UnknownKind> = names("no-longer-compiles", "shader", "layout", "slot");

enum class Versions : std::uint8_t { before, after, both };
template <>
inline constexpr auto enum_names<Versions> = names("old", "new", "both");

/// Something that may have moved.
struct Unknown {
  UnknownKind kind = UnknownKind::shader;
  std::string name;  // of the buffer or the resource
  Versions versions = Versions::both;
  std::string why;
  FileLine place;  // of a compiler's error

  auto operator<=>(const Unknown&) const = default;
};

struct Changes {
  std::vector<StructChange> structs;  // by file and line, as are the slots
  std::vector<SlotChange> slots;
  std::set<FileChange> files;
  std::vector<BuildChange> builds;
  std::vector<std::pair<Unknown, PathSet>> unknowns;  // with the shaders that each is about

  /// Whether a byte or a slot is known to have moved.
  [[nodiscard]] bool has_moves() const;
  /// Those that hold one of `structs` or `slots`.
  [[nodiscard]] PathSet affected_shaders() const;
};

}  // namespace core
