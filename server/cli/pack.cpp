#include <iostream>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/source/file_store.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/output_file.hpp"
#include "server/render/wording.hpp"
#include "server/workers/backends.hpp"

namespace server {

namespace {

bool holds_other_than_module(const std::string& given) {
  if (!core::FileStore{}.exists(core::Path::canonical(given)) ||
      core::is_binary_shader(core::Path::verbatim(given)))
    return false;
  const core::Result<std::string> old = core::read_named_file(given);
  // The magic number, in either byte order.
  return !old ||
         (!old->empty() && !old->starts_with("\x03\x02\x23\x07") && !old->starts_with("\x07\x23\x02\x03"));
}

}  // namespace

int pack(const Arguments& arguments) {
  const std::string& input = arguments.paths.front();
  const core::Result<PackedModule> packed =
      core::read_named_file(input).and_then([&](const std::string& bytes) {
        return pack_module(bytes, arguments.struct_to_pack, *arguments.user.settings.packing);
      });
  if (!packed) return complain(fmt::format("cannot pack {}: {}", input, packed.error().message));

  if (holds_other_than_module(arguments.output))
    return complain(fmt::format(
        "{} is not a SPIR-V module, and was left as it is: remove it, or name another file", arguments.output));

  const core::Result<void> written = write_output(arguments.output, packed->bytes);
  if (!written) return complain(written.error().message);
  for (const std::string_view line : core::split(packed->note, '\n')) {
    if (!line.empty()) std::cerr << "shadelens: " << printable(line) << '\n';
  }
  return exit_status::clean;
}

}  // namespace server
