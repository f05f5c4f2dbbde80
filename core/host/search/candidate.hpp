// Whether one of the program's structs could be the twin of one of the shader's, and how likely that is.
// Private to core/host/search.
#pragma once

#include <cstdint>
#include <vector>

#include "core/host/resemblance.hpp"
#include "core/host/search/host_index.hpp"
#include "core/model/facts.hpp"

namespace core {

/// How a host file is tied to a shader, from the loosest.
enum class Tie : std::uint8_t { none, included, named_alike, names_entry_point, names_file };

/// The shader's side of a pair.
struct WantedStruct {
  WantedStruct(const HostPair& pair, const Resource& buffer, const Path& shader);

  SplitName type;
  SplitName variable;
  SplitName file;
  ResourceKind kind;
  std::vector<SplitName> members;  // without padding
  bool starts_late = false;  // it skips the first members of its twin, by padding or by an explicit offset
};

struct TwinCandidate {
  TwinCandidate(const IndexedStruct& host_struct, Tie file_tie, const WantedStruct& wanted);

  IndexedStruct host;
  Tie tie;
  bool has_type_name = false;
  bool has_same_members = false;
  bool is_plausible = false;
  double score = 0;  // only for comparing candidates; about 2 at best
};

}  // namespace core
