#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/host/check.hpp"
#include "server/cli/arguments.hpp"
#include "server/cli/compile_cache.hpp"

namespace server {

/// Checks shaders against their C++ twins. A C++ file is read again only for a type that is new.
class HostChecker {
 public:
  HostChecker(const Arguments& arguments, std::optional<CacheFolder> cache)
      : arguments_(&arguments), cache_(std::move(cache)) {}

  /// Notes the types that `shaders` will ask for, so that one reading of each C++ file answers all.
  void expect(std::span<const core::ShaderFacts> shaders);
  void check(std::span<core::ShaderFacts> shaders);

  [[nodiscard]] const core::PairHistory& history() const { return history_; }

 private:
  const Arguments* arguments_;
  std::optional<CacheFolder> cache_;
  std::map<core::HostSource, std::set<std::string>> types_;
  core::HostResults results_;  // each answers for all of its source's `types_`
  core::FileStore files_;
  core::PairHistory history_;
};

}  // namespace server
