#include "core/source/disk.hpp"

#include "core/base/file_servers.hpp"
#include "core/base/limits.hpp"

namespace core {

std::unexpected<Error> too_large(std::string_view name) {
  return fail("{} is larger than the limit of {} MiB: split it, or add it to \"exclude\"", name,
              limits::file_bytes >> 20U);
}

Result<std::string> read_bytes(const Path& path) { return read_named_file(path.text()); }

Result<std::string> read_named_file(const std::string& name) {
  const Path path = Path::verbatim(name);
  if (const auto refusal = file_servers::refusal_of(path)) return fail("{} is not read: {}", name, *refusal);
  const std::optional<std::uintmax_t> size = disk::version_of(path).size;
  // Reading a pipe or a device could block for ever.
  if (!size && disk::exists(path)) return fail("cannot read {}: it is not a regular file", name);
  if (size > limits::file_bytes) return too_large(name);
  return disk::contents_of(path).transform_error(
      [&name](const Error& why) { return Error{fmt::format("cannot read {}: {}", name, why.message)}; });
}

}  // namespace core
