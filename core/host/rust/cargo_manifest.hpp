// What Cargo.toml says that bears on a layout: where other crates of the project are, and glam's features.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/host/common/host_inputs.hpp"

namespace core::rust {

enum class Feature : std::uint8_t { off, on, undecided };

struct Dependency {
  std::string package;  // with `_` for `-`
  Path root_file;       // empty unless its source is in the project
};

class Manifests {
 public:
  explicit Manifests(HostInputs& files) : files_(&files) {}

  /// The crate that the code in `file` calls `name`.
  Dependency dependency(const Path& file, const std::string& name);
  /// It is undecided when another feature or a target turns it on.
  Feature glam_feature(const Path& file, std::string_view feature);

 private:
  struct Manifest {
    Path folder;
    /// Under dotted keys with `_` for `-`, and once for each element of an array.
    std::multimap<std::string, std::string> values;

    [[nodiscard]] std::optional<std::string> find(const std::string& key) const;
    [[nodiscard]] Path library_root() const;
  };

  const Manifest* manifest_in(const Path& folder);
  /// The package's, and then those above it as far as its workspace's.
  const std::vector<const Manifest*>& manifests_above(const Path& file);

  HostInputs* files_;
  std::map<Path, std::optional<Manifest>> by_folder_;
  std::map<Path, std::vector<const Manifest*>> by_file_;
};

}  // namespace core::rust
