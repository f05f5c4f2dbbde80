// What is on disk, without the editor's unsaved text. A question that the system refuses is answered with no.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace core::disk {

// These follow symbolic links.
bool exists(const Path& path);
bool is_file(const Path& path);  // a regular one
bool is_folder(const Path& path);

bool is_link(const Path& path);
bool has_hard_links(const Path& path);
bool are_same_file(const Path& path, const Path& other);

/// It differs after a file has been saved, and after a folder has gained or lost an entry.
struct Version {
  std::int64_t modified = 0;
  std::optional<std::uintmax_t> size;  // empty for all but a regular file

  bool operator==(const Version&) const = default;
};
Version version_of(const Path& path);
/// Since it was last modified. Empty when it is missing.
std::optional<std::chrono::seconds> age_of(const Path& path);

struct Entry {
  Path path;
  bool is_folder = false;  // and not a link to one
  bool is_file = false;    // or a link to one
};
struct Listing {
  std::vector<Entry> entries;  // in no order
  std::string error;           // why there may be more
};
Listing list(const Path& folder);

/// Of any size. The error is the system's reason alone.
Result<std::string> contents_of(const Path& path);

/// Sets the time of its last modification to now, if it can.
void touch(const Path& path);
/// With those above it. Says whether it is there now.
bool make_folder(const Path& path);
/// With all that is in it, as far as it can.
void remove(const Path& path);

}  // namespace core::disk

namespace core {

/// A regular file, within the limit on size.
Result<std::string> read_bytes(const Path& path);
/// The same for a file that the user named, which errors then call by that name.
Result<std::string> read_named_file(const std::string& name);
std::unexpected<Error> too_large(std::string_view name);

}  // namespace core
