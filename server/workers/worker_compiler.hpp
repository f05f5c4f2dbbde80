#pragma once

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>

#include "core/model/compile.hpp"
#include "server/workers/child_process.hpp"

namespace server {

using Timeout = std::chrono::duration<double>;

/// Compiles in a worker process, which it starts on first need and keeps warm. A worker that dies
/// or overruns costs that one request a `compiler_failed` message, and the next gets a fresh one.
class WorkerCompiler final : public core::Compiler {
 public:
  /// `stop` abandons a compile that is under way.
  explicit WorkerCompiler(Timeout timeout, std::stop_token stop = {})
      : timeout_(timeout), stop_(std::move(stop)) {}

  core::CompileResult compile(const core::CompileRequest& request) override;

 private:
  core::Result<core::CompileResult> ask_worker(const core::CompileRequest& request);

  Timeout timeout_;
  std::stop_token stop_;
  std::unique_ptr<ChildProcess> worker_;
  std::string servers_;
};

}  // namespace server
