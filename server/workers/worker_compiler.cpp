#include "server/workers/worker_compiler.hpp"

#include <algorithm>

#include "core/base/file_servers.hpp"
#include "core/model/language_table.hpp"
#include "protocol/framing.hpp"
#include "server/platform/process.hpp"
#include "server/workers/wire.hpp"
#include "server/workers/worker_main.hpp"

namespace server {

core::CompileResult WorkerCompiler::compile(const core::CompileRequest& request) {
  core::Result<core::CompileResult> result = ask_worker(request);
  if (result) return std::move(*result);
  worker_.reset();
  return {.messages = {{.kind = core::ProblemKind::compiler_failed, .text = result.error().message}}};
}

core::Result<core::CompileResult> WorkerCompiler::ask_worker(const core::CompileRequest& request) {
  // A worker knows only the file servers that were allowed when it started.
  if (std::string servers = core::file_servers::allowed();
      !worker_ || worker_->has_ended() || servers != servers_) {
    servers_ = std::move(servers);
    auto started = ChildProcess::start(platform::this_executable(), {std::string{worker_subcommand}});
    if (!started) return std::unexpected(started.error());
    worker_ = std::move(*started);
  }

  const std::stop_callback abandon{stop_, [this] { worker_->interrupt(); }};
  // DXC compiles each entry point apart, and an effect may have dozens.
  const Timeout limit = timeout_ * (request.dxc ? std::max<std::size_t>(request.entry_points.size(), 1) : 1);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::ceil<std::chrono::milliseconds>(limit);
  const std::string message = protocol::frame(encode(request));
  const auto answer = worker_->write(message, deadline).and_then([&] { return worker_->read_frame(deadline); });
  if (answer) return decode_result(*answer);

  const std::string_view compiler = request.dxc ? "DXC" : name_of(info_of(request.language).toolchain.backend);
  if (answer.error() == ChildProcess::Failure::timed_out) {
    return core::fail(
        "{} was stopped at the time limit of {} s, so compile errors are not checked. Raise it with --timeout",
        compiler, limit.count());
  }
  return core::fail(
      "{} crashed or passed the memory limit of {} GiB, with {}, so compile errors are not checked. Take out "
      "recent code to find the cause",
      compiler, worker_memory_bytes >> 30U, worker_->finish().description);
}

}  // namespace server
