#include <cstdio>
#include <exception>
#include <span>

#include "core/project/programs.hpp"
#include "core/source/repository.hpp"
#include "server/cli/commands.hpp"
#include "server/lsp/server.hpp"
#include "server/platform/bundled_dxc.hpp"
#include "server/platform/environment.hpp"
#include "server/platform/streams.hpp"
#include "server/platform/system_conventions.hpp"
#include "server/workers/git.hpp"
#include "server/workers/host_worker.hpp"
#include "server/workers/worker_main.hpp"

namespace {

int run(std::span<char*> words) {
  using namespace server;
  platform::prepare_standard_streams();
  platform::prefer_own_libraries();
  core::set_program_finder(platform::find_program);
  core::bundled_dxc() = platform::bundled_dxc();
  core::set_tracked_file_lister(list_tracked_files);
  if (words.size() == 2 && words[1] == worker_subcommand) return run_worker();
  if (words.size() == 2 && words[1] == host_worker_subcommand) return run_host_worker();

  const std::expected<Arguments, int> arguments = parse_arguments(words);
  if (!arguments) return arguments.error();
  switch (arguments->command) {
    case Command::lsp: return run_language_server(arguments->compile_timeout, arguments->client_process);
    case Command::inspect: return inspect(*arguments);
    case Command::lint: return lint(*arguments);
    case Command::diff: return diff(*arguments);
    case Command::init: return init(*arguments);
    case Command::pack: return pack(*arguments);
    case Command::ir: return show_ir(*arguments);
    case Command::export_structs: return export_structs(*arguments);
    case Command::explain: return explain(*arguments);
  }
  return exit_status::failed;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv, static_cast<std::size_t>(argc)});
  } catch (const std::exception& error) {
    std::fputs("shadelens: ", stderr);
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return server::exit_status::failed;
  }
}
