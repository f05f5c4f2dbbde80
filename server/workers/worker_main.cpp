#include "server/workers/worker_main.hpp"

#include "core/backends/in_process.hpp"
#include "protocol/event_loop.hpp"
#include "server/platform/process.hpp"
#include "server/workers/dxc_process.hpp"
#include "server/workers/wire.hpp"

namespace server {

int run_worker() {
  const platform::Streams streams = platform::claim_standard_streams();
  platform::confine_worker(streams.input, worker_memory_bytes);
  protocol::EventLoop loop{streams.input, streams.output, protocol::Bodies::any_bytes};
  core::InProcessCompiler compiler;
  loop.run([&](const protocol::FrameReader::Frame& frame) {
    const core::Result<core::CompileRequest> request = decode_request(frame.value_or(""));
    if (!request) return loop.stop();
    loop.send(encode(request->dxc ? run_dxc(*request) : compiler.compile(*request)));
  });
  return 0;
}

}  // namespace server
