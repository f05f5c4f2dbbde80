#include "server/workers/host_worker.hpp"

#include <fmt/format.h>
#include <utility>

#include "core/backends/clang/host_reader.hpp"
#include "core/host/csharp/csharp_reader.hpp"
#include "core/host/rust/rust_reader.hpp"
#include "protocol/event_loop.hpp"
#include "protocol/framing.hpp"
#include "server/platform/libclang.hpp"
#include "server/platform/process.hpp"
#include "server/workers/child_process.hpp"
#include "server/workers/wire.hpp"
#include "server/workers/worker_main.hpp"

namespace server {
namespace {

core::HostLanguage host_language_in(const core::HostRequest& request) {
  return core::host_language_of(request.source.path).value_or(core::HostLanguage::cpp);
}

core::HostResult read_host(const core::HostRequest& request) {
  switch (host_language_in(request)) {
    case core::HostLanguage::cpp: return core::read_host_types(request, platform::load_libclang);
    case core::HostLanguage::rust: return core::read_rust_types(request);
    case core::HostLanguage::csharp: return core::read_csharp_types(request);
  }
  std::unreachable();
}

}  // namespace

int run_host_worker() {
  const platform::Streams streams = become_worker();
  protocol::EventLoop loop{streams.read, streams.write};
  loop.run([&](const protocol::FrameReader::Frame& frame) {
    const core::Result<core::HostRequest> request = decode_host_request(frame.value_or(""));
    if (!request) return loop.stop();
    core::HostResult result = read_host(*request);
    if (result.lacks_libclang)
      result.failure +=
          fmt::format(". Install it ({}), or give its path in --libclang or the editor's setting \"libclang\"",
                      platform::libclang_packages());
    loop.send(encode(result));
  });
  return 0;
}

core::HostResult read_host_in_worker(const core::HostRequest& request, Timeout compile_timeout,
                                     const std::stop_token& stop) {
  // A C++ file with its headers is many times the size of any shader.
  const Timeout timeout = compile_timeout * 6;
  const auto worker = ChildProcess::start(platform::this_executable(), {std::string{host_worker_subcommand}});
  if (!worker) return {.failure = worker.error().message};
  ChildProcess& child = **worker;
  const std::stop_callback abandon{stop, [&child] { child.interrupt(); }};
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::ceil<std::chrono::milliseconds>(timeout);
  const auto answer = child.write(protocol::frame(encode(request)), deadline).and_then([&] {
    return child.read_frame(deadline);
  });
  if (answer) {
    core::Result<core::HostResult> result = decode_host_result(*answer);
    return result ? std::move(*result) : core::HostResult{.failure = result.error().message};
  }
  const bool is_cpp = host_language_in(request) == core::HostLanguage::cpp;
  const std::string_view reader = is_cpp ? "libclang" : "the parser";
  if (answer.error() == ChildProcess::Failure::timed_out)
    return {.failure = fmt::format("{} was stopped at the time limit of {:g} s. Raise it with --timeout",
                                   reader, timeout.count())};
  return {.failure = fmt::format("{} crashed or passed the memory limit of {} GiB, with {}. Move the "
                                 "struct into {}",
                                 reader, worker_memory_bytes >> 30U, child.finish().description,
                                 is_cpp ? "a header with fewer includes" : "a smaller file")};
}

}  // namespace server
