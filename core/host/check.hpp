// From pairs to what must be read, and from what was read to a verdict on each pair.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "core/source/file_store.hpp"

namespace core {

using HostResults = std::map<HostSource, std::shared_ptr<const HostResult>>;

/// One for each host file, however many shaders and pairs name it.
std::vector<HostRequest> host_requests(std::span<const ShaderFacts> shaders);

/// What the shaders that a run has checked so far say of the pairs of the others.
struct PairHistory {
  using Place = std::pair<Path, SourceOffset>;

  std::set<Place> held;  // by some buffer

  std::optional<Place> first_without_libclang;
  bool is_that_pair_stated = false;

  /// Whether it is the note that no buffer holds a struct, and a later shader's buffer does.
  [[nodiscard]] bool refutes(const Finding& finding) const;
};

/// Settles each pair that `results` answer for, and adds the mismatches. `files` gives the host files that they
/// point to.
void check_host_pairs(std::span<ShaderFacts> shaders, const HostResults& results, FileStore& files,
                      PairHistory& history);

}  // namespace core
