// Whether a shader reads the bytes that the host writes. Bytes and scalar types decide, since names often
// differ; a name that both sides have must be in the same place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/host/host_bytes.hpp"

namespace core {

struct Counterpart {
  const Field* field = nullptr;
  HostMember member;  // with no type when the host has nothing there
};

struct HostComparison {
  struct Disagreement {
    SourceRange range;
    std::string message;
    HostMember member;
  };

  std::vector<Counterpart> counterparts;  // for the shader's members at any depth
  std::optional<Disagreement> first;
  bool is_array_past_the_end = false;  // of `first`
  std::string why_unfinished;
};

/// `pair` must have both sides. The result points into it.
HostComparison compare_with_host(const HostPair& pair);

}  // namespace core
