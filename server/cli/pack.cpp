#include <iostream>

#include "core/base/text.hpp"
#include "core/source/file_store.hpp"
#include "core/spirv/binary.hpp"
#include "core/spirv/repack.hpp"
#include "server/cli/atomic_write.hpp"
#include "server/cli/commands.hpp"
#include "server/render/wording.hpp"

namespace server {

int pack(const Arguments& arguments) {
  const std::string& input = arguments.paths.front();
  const core::Result<std::vector<std::uint32_t>> module =
      core::read_bytes(input).and_then(core::spirv::words_of_file);
  const auto packed = module.and_then([&](const std::vector<std::uint32_t>& words) {
    return core::spirv::repack(words, arguments.struct_to_pack, *arguments.user.settings.rule);
  });
  if (!packed) return complain(fmt::format("cannot pack {}: {}", input, packed.error().message));

  const std::span bytes = std::as_bytes(std::span{packed->words});
  const core::Result<void> written =
      write_atomically(arguments.output, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (!written) return complain(written.error().message);
  for (const std::string_view line : core::split(packed->note, '\n')) {
    if (!line.empty()) std::cerr << "shadelens: " << printable(line) << '\n';
  }
  return exit_status::clean;
}

}  // namespace server
