#include "tests/corpus/completions.hpp"

namespace corpus {

void measure_completions(const std::vector<core::Path>& /*files*/, const server::Arguments& /*arguments*/,
                         std::uint32_t /*places*/) {}

}  // namespace corpus
