#include "core/base/digest.hpp"

#include <boost/hash2/xxh3.hpp>

namespace core {

std::string digest_of(std::string_view bytes) {
  boost::hash2::xxh3_128 hash;
  hash.update(bytes.data(), bytes.size());
  return to_string(hash.result());
}

}  // namespace core
