#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/host/check.hpp"
#include "server/cli/arguments.hpp"
#include "server/cli/checker_pool.hpp"

namespace server {

/// Checks shaders against their C++ twins. A C++ file is read again only for a type that is new.
class HostChecker {
 public:
  HostChecker(const Arguments& arguments, CheckerPool& pool) : arguments_(&arguments), pool_(&pool) {}

  /// Notes the types that `shaders` will ask for, so that one reading of each C++ file answers all.
  void expect(std::span<const core::ShaderFacts> shaders);
  void check(std::span<core::ShaderFacts> shaders);

  [[nodiscard]] const core::PairHistory& history() const { return history_; }

 private:
  const Arguments* arguments_;
  CheckerPool* pool_;
  std::map<core::HostSource, std::set<std::string>> types_;
  core::HostResults results_;  // each answers for all of its source's `types_`
  core::FileStore files_;
  core::PairHistory history_;
};

}  // namespace server
