#include <iostream>

#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/repack.hpp"
#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/source/file_store.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/output_file.hpp"
#include "server/render/wording.hpp"

namespace server {

namespace {

bool holds_other_than_module(const std::string& path) {
  if (!core::FileStore{}.exists(path) || core::is_binary_shader(path)) return false;
  const core::Result<std::string> old = core::read_named_file(path);
  // The magic number, in either byte order.
  return !old ||
         (!old->empty() && !old->starts_with("\x03\x02\x23\x07") && !old->starts_with("\x07\x23\x02\x03"));
}

}  // namespace

int pack(const Arguments& arguments) {
  const std::string& input = arguments.paths.front();
  const core::Result<std::vector<std::uint32_t>> module =
      core::read_named_file(input).and_then(core::spirv::words_of_file);
  const auto packed = module.and_then([&](const std::vector<std::uint32_t>& words) {
    return core::spirv::repack(words, arguments.struct_to_pack, *arguments.user.settings.packing);
  });
  if (!packed) return complain(fmt::format("cannot pack {}: {}", input, packed.error().message));

  if (holds_other_than_module(arguments.output))
    return complain(fmt::format(
        "{} is not a SPIR-V module, and was left as it is: remove it, or name another file", arguments.output));

  const std::span bytes = std::as_bytes(std::span{packed->words});
  const core::Result<void> written =
      write_output(arguments.output, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (!written) return complain(written.error().message);
  for (const std::string_view line : core::split(packed->note, '\n')) {
    if (!line.empty()) std::cerr << "shadelens: " << printable(line) << '\n';
  }
  return exit_status::clean;
}

}  // namespace server
