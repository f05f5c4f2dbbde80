// The C++ side of a buffer. All but HostPair are plain values, so they can cross to another process.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/layout.hpp"
#include "core/source/source_file.hpp"

namespace core {

enum class HostKind : std::uint8_t { integer, floating, boolean, array, record };

/// A type, or a member with its type, as the C++ compiler laid it out. Enums and pointers are integers.
struct HostType {
  std::string name;  // of the member; empty for a base, an anonymous struct or union, and an element
  std::string type_name;
  HostKind kind = HostKind::record;
  Bytes offset = 0;  // from the start of the enclosing record
  Bytes size = 0;
  std::uint64_t length = 0;  // of an array; 0 when it is unsized
  Bytes stride = 0;
  bool is_bit_field = false;  // it has the bytes that its bits touch
  Path path;                  // where its name is
  SourceOffset position = 0;
  std::vector<HostType> children;  // a record's members, or an array's one element
};

/// How a C++ file is to be compiled.
struct HostSource {
  Path path;
  Path root;              // of the project, where includes are guessed when there is no command
  Path compile_commands;  // empty to look for one
  std::vector<std::string> flags;
  std::string libclang;  // empty to look for it

  auto operator<=>(const HostSource&) const = default;
};

struct HostRequest {
  HostSource source;
  std::vector<std::string> types;  // or variables, by the end of their qualified name; sorted

  auto operator<=>(const HostRequest&) const = default;
};

struct HostAnswer {
  std::string name;
  std::optional<HostType> type;
  std::string why_unknown;
  bool is_absent = false;  // the file compiles, and has no such name
};

/// Tells whether a file has changed, gone or appeared.
struct FileStamp {
  Path path;
  std::string state;
  std::string digest;  // of the text that was read, if any was
};

/// Where a new file could change what an include means.
struct IncludeSearch {
  std::vector<Path> folders;
  std::vector<std::string> names;  // each may have been looked for in each of `folders`
  Path root;
  std::vector<std::string> guessed;  // names that were looked for anywhere under `root`
  bool is_complete = true;           // else it lacks a name that a macro made
  std::string outcome;
};

struct HostResult {
  std::vector<HostAnswer> answers;
  std::string failure;  // if not empty, why there are none
  bool lacks_libclang = false;
  std::string flags_origin;
  std::vector<FileStamp> stamps;  // of all that the answers rest on
  IncludeSearch search;
};

/// A struct or a block, as one buffer lays it out, and the C++ type that is said to fill it.
struct HostPair {
  std::string name;
  SourceRange range;            // of the comment that makes the pair, else of the shader's name for it
  LayoutRef layout;             // null when no buffer holds it
  std::size_t resource = 0;     // among the shader's
  std::optional<Bytes> stride;  // when it is an array's element, which the C++ size must equal
  bool may_start_late = false;  // push constants, whose C++ side may begin at their first member
  bool is_implied = false;      // by a shared header, where C++ need not have it
  HostSource source;
  std::string type;

  // All empty until the C++ has been read.
  std::shared_ptr<const HostType> host;
  std::string flags_origin;
  std::string why_unchecked;
  bool is_noted_elsewhere = false;  // another pair's note gives that reason
  bool agrees = false;
};

}  // namespace core
