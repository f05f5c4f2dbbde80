#include "tests/corpus/renames.hpp"

namespace corpus {

bool renames_keep_code(const std::vector<core::Path>& /*files*/, const server::Arguments& /*arguments*/,
                       std::uint32_t /*count*/) {
  return false;
}

}  // namespace corpus
