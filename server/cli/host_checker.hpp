#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/host/bindings/binding_check.hpp"
#include "core/host/check.hpp"
#include "server/cli/arguments.hpp"
#include "server/cli/checker_pool.hpp"

namespace server {

/// Checks shaders against their host program. A host file is read again only for a type that is new.
class HostChecker {
 public:
  HostChecker(const Arguments& arguments, CheckerPool& pool) : arguments_(&arguments), pool_(&pool) {}

  /// Checks again, with proofs of use, each of `jobs` whose bindings rest on those. `results` has one for each.
  void prove_use(std::span<const Job> jobs, std::span<JobResult> results);
  /// Adds the pairs that the user has not stated, and notes the types that all will ask for, so that one
  /// reading of each host file answers them.
  void expect(std::span<core::ShaderFacts> shaders);
  /// After `expect`.
  void check(std::span<core::ShaderFacts> shaders);

  [[nodiscard]] const core::PairHistory& history() const { return history_; }

 private:
  struct Program {
    Program(const core::Path& root, const std::optional<CacheFolder>& cache);

    std::shared_ptr<const core::HostIndex> index;
    core::ProvisionReader provisions;
  };

  /// Null when the shader's project is not to be searched.
  Program* program_of(const core::ShaderFacts& shader);

  const Arguments* arguments_;
  CheckerPool* pool_;
  std::map<core::Path, Program> programs_;  // by root
  std::map<core::HostSource, std::set<std::string>> types_;
  core::HostResults results_;  // each answers for all of its source's `types_`
  core::FileStore files_;
  core::PairHistory history_;
};

}  // namespace server
