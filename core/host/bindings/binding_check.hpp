// Whether the host program provides the slots and the push constants that a shader uses.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/host/search/host_index.hpp"
#include "core/model/facts.hpp"

namespace core {

/// What the program provides at each place where it loads one shader. It never changes.
struct Provisions;

/// Keeps bytes for each host file from one run to the next. It may lose any.
struct ProvisionCache {
  std::function<std::optional<std::string>(const Path&)> read;
  std::function<void(const Path&, std::string_view)> write;
};

/// Keeps what it has read of each host file. Not thread-safe.
class ProvisionReader {
 public:
  explicit ProvisionReader(std::shared_ptr<const HostIndex> index, std::optional<ProvisionCache> cache = {});

  /// Parses host files, so an editor calls it off its own thread. Never null.
  std::shared_ptr<const Provisions> provisions_for(const Path& shader);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Fills `shader.host_loads` and adds the mismatches. It reads no file, and is quick enough for every edit.
/// `provisions` is null when the project is not searched, which leaves a convention that the settings name.
void check_host_bindings(ShaderFacts& shader, const Provisions* provisions);

/// Whether a proof of what the shader uses could give a mismatch that there is not yet.
bool bindings_need_proof(const ShaderFacts& shader, const Provisions* provisions);

}  // namespace core
