// The host's side of a buffer: the C++, Rust or C# that fills it. Requests and results are plain values, so
// they can cross to another process.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.hpp"
#include "core/model/layout.hpp"
#include "core/source/source_file.hpp"

namespace core {

enum class HostLanguage : std::uint8_t { cpp, rust, csharp };  // C counts as C++
template <>
inline constexpr auto enum_names<HostLanguage> = names("cpp", "rust", "csharp");

/// By its extension. Empty for a file that is not the source of a program.
std::optional<HostLanguage> host_language_of(const Path& path);
/// "C++", "Rust" or "C#".
std::string_view title_of(HostLanguage language);
/// The same for a file that is said to hold a twin.
std::string_view host_language_title(const Path& path);

/// An API that demands more of a shader's slots than its target does.
enum class HostConvention : std::uint8_t { none, sdl_gpu };
template <>
inline constexpr auto enum_names<HostConvention> = names("none", "sdl-gpu");

enum class HostKind : std::uint8_t { integer, floating, boolean, array, record };

/// A type, or a member with its type, as the host's compiler lays it out. Enums and pointers are integers.
struct HostType {
  std::string name;  // of the member; empty for a base, an anonymous struct or union, and an element
  std::string type_name;
  HostKind kind = HostKind::record;
  Bytes offset = 0;  // from the start of the enclosing record
  Bytes size = 0;
  std::uint64_t length = 0;  // of an array; 0 when it is unsized
  Bytes stride = 0;
  bool is_bit_field = false;   // it has the bytes that its bits touch
  bool is_serialized = false;  // a library writes it member by member, so only order and types count
  Path path;                   // where its name is
  SourceOffset position = 0;
  std::vector<HostType> children;  // a record's members, or an array's one element
};

/// How a host file is to be read.
struct HostSource {
  Path path;
  Path root;              // of the project, where includes are guessed when there is no command
  Path compile_commands;  // empty to look for one
  std::vector<std::string> flags;
  std::string libclang;  // empty to look for it

  auto operator<=>(const HostSource&) const = default;
};

/// An editor's text, which is read in place of the file's.
struct UnsavedText {
  Path path;
  std::string text;

  auto operator<=>(const UnsavedText&) const = default;
};

struct HostRequest {
  HostSource source;
  std::vector<std::string> types;  // or variables, by the end of their qualified name; sorted
  std::vector<UnsavedText> unsaved;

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
  std::string flags_origin;       // completes "read with"; empty for a language that has no flags
  std::vector<FileStamp> stamps;  // of all that the answers rest on
  IncludeSearch search;
};

/// How a shader's project is searched for the program that uses it.
struct HostSearch {
  HostSource source;  // with no path
  bool is_on = false;
  std::optional<HostConvention> convention;   // empty to go by the program
  HostLanguage language = HostLanguage::cpp;  // of most of the program, once that has been searched
};

/// A place where the program loads a shader, whose slots were held against those that it provides there.
struct HostLoad {
  Path path;
  std::uint32_t line = 0;   // from 1
  std::string entry_point;  // empty for all
  std::string why_unchecked;
  bool agrees = false;
};

/// A struct or a block, as one buffer lays it out, and the host's type that fills it.
struct HostPair {
  std::string name;
  SourceRange range;                 // of the comment that makes the pair, else of the shader's name for it
  LayoutRef layout;                  // null when no buffer holds it
  std::size_t resource = 0;          // among the shader's
  std::optional<Bytes> stride;       // when it is an array's element, which the C++ size must equal
  bool may_start_late = false;       // push constants, whose C++ side may begin at their first member
  bool is_implied = false;           // by a shared header, where C++ need not have it
  bool is_for_other_target = false;  // the host is, where the struct has another layout
  HostSource source;
  std::string type;      // empty when the user says that it has none
  std::string evidence;  // why the two were paired, as a clause; empty when the user stated it

  // All empty until the host has been read.
  std::shared_ptr<const HostType> host;
  std::string flags_origin;
  std::string why_unchecked;
  bool lacks_libclang = false;
  bool is_noted_elsewhere = false;  // another pair's note gives that reason
  bool agrees = false;

  [[nodiscard]] bool is_found() const { return !evidence.empty(); }
};

}  // namespace core
