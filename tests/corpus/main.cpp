// Measures shadelens on a folder of shaders. docs/testing.md describes it.
#include <fmt/format.h>
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "core/base/text.hpp"
#include "core/project/programs.hpp"
#include "server/cli/file_selection.hpp"
#include "server/platform/environment.hpp"
#include "server/platform/process.hpp"
#include "server/workers/host_worker.hpp"
#include "server/workers/worker_main.hpp"
#include "tests/corpus/completions.hpp"
#include "tests/corpus/measures.hpp"
#include "tests/corpus/renames.hpp"
#include "tests/dxc/random_shader.hpp"

namespace corpus {
namespace {

constexpr std::string_view usage = R"(usage: ./dev corpus [OPTION...] PATH... [the flags of shadelens inspect]

With no option, it counts the files that have no error and whose offsets and slots are all known,
and in the accepted files the function bodies that parse and the names that resolve.

  --list-bodies         also list each body that does not parse, and each name that does not resolve
  --accepted-by-dxc     of HLSL, count the bodies of only what DXC accepts
  --typos               also misspell a name in each file, and look for the error
  --completions N       cut the code at N names of each language, and ask us and the peers for the rest
  --renames N           rename N names, and compare the compiled code
  --mutations N         make N slips in each HLSL file, one at a time, and compare our errors with a real DXC's
  --seed N              with --mutations, make other slips
  --against-dxc         compare every offset, slot and used flag of HLSL with a real DXC's
  --against-build FILE  list each answer that changed since that shadelens executable
  --names N             with --against-build, ask the language servers at N names of each file (20)
  --random N            first write N random HLSL shaders into the one PATH, a folder

A comparison exits with 1 when something differs.
)";

using CommandLine = std::vector<std::string>;

template <class T>
T or_throw(core::Result<T> result) {
  if (!result) throw std::runtime_error{result.error().message};
  return std::move(*result);
}

/// Removes the option too, so that what is left is for `inspect`.
std::optional<std::string> take_value(CommandLine& words, std::string_view option) {
  const auto found = std::ranges::find(words, option);
  if (found == words.end()) return std::nullopt;
  if (found + 1 == words.end()) throw std::runtime_error{fmt::format("{} needs a value", option)};
  std::string value = std::move(found[1]);
  words.erase(found, found + 2);
  return value;
}

std::optional<std::uint32_t> take_number(CommandLine& words, std::string_view option) {
  return take_value(words, option).transform([option](const std::string& text) {
    if (const std::optional<std::uint32_t> number = core::parse_decimal(text)) return *number;
    throw std::runtime_error{fmt::format("{} needs a number, not '{}'", option, text)};
  });
}

std::expected<server::Arguments, int> as_for_inspect(CommandLine words) {
  words.insert(words.begin(), {"shadelens", "inspect"});
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  return server::parse_arguments(pointers);
}

std::vector<core::Path> files_named_by(const server::Arguments& arguments) {
  core::Workspace workspace;
  server::FileSelection selection = select_files(arguments, workspace);
  if (!selection.errors.empty()) throw std::runtime_error{core::join(selection.errors, "\n")};
  return std::move(selection.files);
}

std::string dxc_to_compare_with() {
  const char* path = std::getenv("SHADELENS_DXC");
  if (path == nullptr) throw std::runtime_error{"there is no DXC: install Wine, or name one in SHADELENS_DXC"};
  return or_throw(core::find_program(path)).text();
}

int measure(CommandLine words) {
  const bool seeds_typos = std::erase(words, "--typos") > 0;
  const bool asks_dxc = std::erase(words, "--against-dxc") > 0;
  const BodyOptions bodies{.dxc = std::erase(words, "--accepted-by-dxc") > 0 ? dxc_to_compare_with() : "",
                           .lists_failures = std::erase(words, "--list-bodies") > 0};
  const std::optional<std::string> other_build = take_value(words, "--against-build");
  const std::uint32_t names = take_number(words, "--names").value_or(20);
  const std::uint32_t random_shaders = take_number(words, "--random").value_or(0);
  const std::optional<std::uint32_t> completions = take_number(words, "--completions");
  const std::optional<std::uint32_t> renames = take_number(words, "--renames");
  const std::optional<std::uint32_t> mutations = take_number(words, "--mutations");
  const std::uint32_t seed = take_number(words, "--seed").value_or(0);
  const auto arguments = as_for_inspect(words);
  if (!arguments) return arguments.error();

  if (random_shaders > 0 && arguments->paths.size() > 1) throw std::runtime_error{"--random takes one folder"};
  for (std::uint32_t each = 0; each < random_shaders; ++each)
    tests::write_random_shader(each, arguments->paths[0]);

  bool agrees = true;
  if (asks_dxc)
    agrees &= or_throw(agrees_with_dxc(dxc_to_compare_with(), files_named_by(*arguments), *arguments));
  if (other_build)
    agrees &= or_throw(agrees_with_build({or_throw(core::find_program(*other_build)).text(), words, names}));
  if (mutations)
    agrees &=
        has_no_false_error(dxc_to_compare_with(), files_named_by(*arguments), {*mutations, seed}, *arguments);
  if (completions) measure_completions(files_named_by(*arguments), *arguments, *completions);
  if (renames) agrees &= renames_keep_code(files_named_by(*arguments), *arguments, *renames);
  if (seeds_typos || (!asks_dxc && !other_build && !completions && !renames && !mutations)) {
    std::vector<core::ShaderFacts> shaders;
    const server::Batch batch = check_paths(
        *arguments, [&shaders](auto next, const server::PathNames&) { shaders.append_range(next); });
    for (const std::string& error : batch.errors) fmt::println(stderr, "{}", error);
    measure_coverage(shaders, batch.coverage.size());
    measure_bodies(shaders, bodies, *arguments);
    if (seeds_typos) measure_typos(batch, *arguments);
    if (!batch.errors.empty()) return server::exit_status::failed;
  }
  return agrees ? server::exit_status::clean : server::exit_status::findings;
}

int run(const CommandLine& words) {
  server::platform::prepare_standard_streams();
  core::set_program_finder(server::platform::find_program);
  // Workers are the executable that starts them.
  if (words.size() == 1 && words[0] == server::worker_subcommand) return server::run_worker();
  if (words.size() == 1 && words[0] == server::host_worker_subcommand) return server::run_host_worker();
  if (!words.empty() && !std::ranges::contains(words, "--help")) return measure(words);
  fmt::print("{}", usage);
  return words.empty() ? server::exit_status::failed : server::exit_status::clean;
}

}  // namespace
}  // namespace corpus

int main(int argc, char** argv) {
  try {
    return corpus::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "corpus: " << error.what() << '\n';
    return server::exit_status::failed;
  }
}
