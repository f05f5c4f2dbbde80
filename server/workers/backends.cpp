#include "server/workers/backends.hpp"

#include "core/backends/in_process.hpp"
#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/repack.hpp"
#include "server/platform/bundled_dxc.hpp"

namespace server {

std::string compiler_versions() {
  const std::optional<std::string> dxc = platform::bundled_dxc_version();
  return core::compiler_versions() + (dxc ? ", DXC " + *dxc : "");
}

core::Result<PackedModule> pack_module(const std::string& bytes, std::string_view struct_name,
                                       const core::PackingChoice& packing) {
  return core::spirv::words_of_file(bytes)
      .and_then([&](const std::vector<std::uint32_t>& words) {
        return core::spirv::repack(words, struct_name, packing);
      })
      .transform([](const core::spirv::Repacked& packed) {
        const std::span written = std::as_bytes(std::span{packed.words});
        return PackedModule{{reinterpret_cast<const char*>(written.data()), written.size()}, packed.note};
      });
}

}  // namespace server
