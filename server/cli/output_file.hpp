#pragma once

#include <string>
#include <string_view>

#include "core/source/file_store.hpp"
#include "server/platform/atomic_write.hpp"

namespace server {

/// Writes a file that the user named. One that is already there keeps its hard links and its owner.
inline core::Result<void> write_output(const std::string& path, std::string_view bytes) {
  const core::Result<std::string> old = core::read_named_file(path);
  return old ? platform::rewrite_in_place(path, *old, bytes) : platform::write_atomically(path, bytes);
}

}  // namespace server
