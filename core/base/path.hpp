// Which file or folder is meant. What a user wrote, such as an include's name or a glob, is text until it has
// been resolved to a Path.
#pragma once

#include <fmt/format.h>

#include <compare>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace core {

/// An absolute path (but see `verbatim`), with `/` between its names, or empty for none. It never changes, and
/// copies share its text. On Windows it starts with `C:/` or `//server/share/`, and letter case does not count.
class Path {
 public:
  Path() = default;
  /// From the current folder, with symbolic links followed, so that each file has one spelling. It need not
  /// exist. Only for what the user gave, and never a project's file, as it allows the path's file server.
  static Path canonical(std::string_view written);
  /// Takes `text` as it is: what `text()` gave, or a compiler's own name for a file, which may be made up.
  static Path verbatim(std::string_view text);

  // These do not touch the disk.

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool empty() const { return !spelling_; }
  bool operator==(const Path& other) const {
    return spelling_ == other.spelling_ || identity() == other.identity();
  }
  std::strong_ordering operator<=>(const Path& other) const { return identity() <=> other.identity(); }
  /// For the few callers that open it themselves. Empty on a file server that is not allowed.
  [[nodiscard]] std::filesystem::path native() const;
  [[nodiscard]] std::string_view name() const;
  /// The name, less its extension.
  [[nodiscard]] std::string_view stem() const;
  /// In lower case, without the dot.
  [[nodiscard]] std::string extension() const;
  /// The root is its own parent.
  [[nodiscard]] Path parent() const;
  /// `names` are taken as they are.
  [[nodiscard]] Path operator/(std::string_view names) const;
  /// `written` may be absolute, and its `.` and `..` are worked out as if no folder were a link.
  [[nodiscard]] Path joined(std::string_view written) const;
  /// The part below `folder`, if it is there.
  [[nodiscard]] std::optional<std::string_view> within(const Path& folder) const;
  /// With `..` where it is needed.
  [[nodiscard]] std::string relative_to(const Path& folder) const;
  /// How many folders, from the root down, the two share.
  [[nodiscard]] std::size_t shared_depth(const Path& other) const;
  [[nodiscard]] std::size_t hash() const;

  // These do.

  /// Where it leads.
  [[nodiscard]] Path without_links() const;
  /// Where the system would look for `written` from this folder. Canonical.
  [[nodiscard]] Path follow(std::string_view written) const;
  /// What Windows would open for `written` in this folder: backslashes separate, and letter case is ignored
  /// unless that is all that tells two entries apart. Canonical; empty when there is none.
  [[nodiscard]] std::optional<Path> find_entry(std::string_view written) const;
  /// As `find_entry`, or else where it would be.
  [[nodiscard]] Path resolve(std::string_view written) const;

 private:
  [[nodiscard]] std::string_view identity() const;

  struct Spelling;
  std::shared_ptr<const Spelling> spelling_;
};

using PathSet = std::set<Path>;

// For paths as users and tools write them.

std::string with_forward_slashes(std::string_view written);
/// What follows the last slash or backslash.
std::string_view last_name_in(std::string_view written);
bool is_absolute(std::string_view written);
/// Whether it is more than a name, by this system's separators.
bool has_folder(std::string_view written);
/// `rest` after `folder`, with `.` and `..` worked out. It is relative if they are.
std::string joined_text(std::string_view folder, std::string_view rest);

}  // namespace core

template <>
struct std::hash<core::Path> {
  std::size_t operator()(const core::Path& path) const { return path.hash(); }
};

template <>
struct fmt::formatter<core::Path> : formatter<std::string_view> {
  auto format(const core::Path& path, format_context& context) const {
    return formatter<std::string_view>::format(path.text(), context);
  }
};
