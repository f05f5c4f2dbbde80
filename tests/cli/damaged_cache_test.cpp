#include <catch2/generators/catch_generators.hpp>
#include <filesystem>

#include "server/workers/wire.hpp"
#include "tests/support/project.hpp"

namespace tests {

TEST_CASE("a damaged cache entry changes no report") {
  using Damage = void (*)(std::string&);
  const Damage damage = GENERATE(
      as<Damage>{}, [](std::string& bytes) { bytes.clear(); },
      [](std::string& bytes) { bytes.resize(bytes.size() / 2); },
      // This one still decodes.
      [](std::string& bytes) { bytes.at(bytes.find("undeclared")) = 'X'; },
      // A list in a list, a million deep.
      [](std::string& bytes) { bytes.assign(1'000'000, '\x91'); });
  const Project project{{"a.frag", "#version 450\nvoid main() { nothing = 1; }"}};
  const Strings command{"lint", "--cache-dir", "cache"};
  const Outcome first = project.run(command);
  REQUIRE(first.out.contains("undeclared"));

  int damaged = 0;
  for (const auto& entry : std::filesystem::directory_iterator{project.folder().path("cache")}) {
    if (entry.path().extension() != ".shadelens-cache") continue;
    std::string bytes = read_file(entry.path().string());
    damage(bytes);
    write_file(entry.path().string(), bytes);
    ++damaged;
  }
  REQUIRE(damaged > 0);
  const Outcome second = project.run(command);
  CHECK(second.status == first.status);
  CHECK(second.out == first.out);
}

TEST_CASE("a worker's message arrives whole, and every truncation of it is an error") {
  const core::Path path = core::Path::verbatim("/not UTF-8 \xFF/a.frag");
  const core::CompileRequest request{
      .path = path, .unsaved = {{path, "text"}}, .search = {.folders = {path.parent()}}};
  const std::string bytes = server::encode(request);
  CHECK(server::decode_request(bytes).value() == request);
  for (std::size_t size = 0; size < bytes.size(); ++size) CHECK(!server::decode_request(bytes.substr(0, size)));
  CHECK(!server::decode_result(bytes));
}

}  // namespace tests
