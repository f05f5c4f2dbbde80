#include <fmt/format.h>
#include <future>

#include "core/base/text.hpp"
#include "server/platform/process.hpp"
#include "tests/corpus/changes.hpp"
#include "tests/corpus/editor_answers.hpp"
#include "tests/corpus/measures.hpp"

namespace corpus {
namespace {

using Json = nlohmann::json;

struct Inspection {
  Json ending;  // the exit status and the errors
  Json files;   // the units of each
};

core::Result<Inspection> inspect_with(const std::string& executable, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"inspect", "--format", "json"});
  const tests::ScratchFolder streams;
  const std::string output = streams.path("out");
  const std::string errors = streams.path("errors");
  const core::Result<int> status = server::platform::run_to_end(
      core::Path::verbatim(executable), arguments, core::Path::canonical("."), output.c_str(), errors.c_str());
  if (!status) return core::fail("{} ended with {}", executable, status.error().message);
  Json report = Json::parse(tests::read_file(output), nullptr, false);
  if (!report.contains("units"))
    return core::fail("{} printed no report, and exited with {}: {}", executable, *status,
                      core::trim(tests::read_file(errors)));

  Inspection inspection{.ending = {{"status", *status}, {"errors", tests::read_file(errors)}},
                        .files = Json::object()};
  for (Json& unit : report["units"]) {
    const std::string file = unit.at("file");
    unit.erase("file");
    inspection.files[file]["units"].push_back(std::move(unit));
  }
  return inspection;
}

std::size_t print_changes(std::string_view where, const Json& before, const Json& after) {
  const std::vector<std::string> changes = changes_between(before, after);
  for (const std::string& change : changes) fmt::println("{}: {}", where, change);
  return changes.size();
}

}  // namespace

core::Result<bool> agrees_with_build(const OtherBuild& other) {
  core::Result<Inspection> before = inspect_with(other.executable, other.inspect_arguments);
  if (!before) return std::unexpected(before.error());
  core::Result<Inspection> after = inspect_with(SHADELENS_EXECUTABLE, other.inspect_arguments);
  if (!after) return std::unexpected(after.error());
  // So that a file that only one of them reads is on both sides.
  for (const auto& file : before->files.items()) after->files.emplace(file.key(), Json::object());
  if (after->files.empty()) return core::fail("neither build found a shader, so nothing was compared");

  std::size_t changes = print_changes("inspect", before->ending, after->ending);
  std::size_t editor_answers = 0;
  bool is_whole = true;
  EditorAnswers old_server{other.executable, other.names_per_file};
  EditorAnswers new_server{SHADELENS_EXECUTABLE, other.names_per_file};
  for (const auto& [file, now] : after->files.items()) {
    changes += print_changes(file, before->files.value(file, Json::object()), now);
    const std::string language = now.value("/units/0/language"_json_pointer, "");
    // An editor cannot open a binary.
    if (language.empty() || core::lowercase(file).ends_with(".spv")) continue;
    const std::string path = core::Path::canonical(file).text();
    std::future<Json> old_answers =
        std::async(std::launch::async, [&] { return old_server.about(path, language); });
    const Json new_answers = new_server.about(path, language);
    const Json answered_before = old_answers.get();
    changes += print_changes(file, answered_before, new_answers);
    if (answered_before.contains("failure") && new_answers.contains("failure")) {
      fmt::println("{}: not compared to the end, since both servers died or hung", file);
      is_whole = false;
    }
    editor_answers += new_answers.size();
  }
  fmt::println("files: {}; answers of the language server: {}; changes: {}", after->files.size(),
               editor_answers, changes);
  return changes == 0 && is_whole;
}

}  // namespace corpus
