#include "tests/corpus/compiled_code.hpp"

#include <algorithm>
#include <map>

#include "core/base/text.hpp"

namespace corpus {
namespace {

bool is_about_source(std::string_view instruction) {
  return std::ranges::any_of(
             std::array{"OpName ", "OpMemberName ", "OpSource", "OpModuleProcessed "},
             [instruction](std::string_view start) { return instruction.starts_with(start); }) ||
         (instruction.contains(" = OpExtInst ") && instruction.contains(" Debug") &&
          !instruction.contains("Printf"));
}

/// Ids are numbered as they first appear. A string counts where it is used.
std::string without_names(const core::Disassembly& code) {
  std::map<std::string_view, std::string> ids;
  std::string text;
  for (const core::DisassemblyLine& line : code.lines) {
    const std::string_view instruction = core::trim(line.text);
    if (is_about_source(instruction)) continue;
    const std::vector<std::string_view> words = core::split(instruction, ' ');
    if (instruction.contains(" = OpString ")) {
      ids.emplace(words.front(), instruction.substr(instruction.find('"')));
      continue;
    }
    for (const std::string_view word : words) {
      if (words.front() == "OpEntryPoint" && word.starts_with('"')) continue;
      text += word.starts_with('%') ? ids.try_emplace(word, fmt::format("%{}", ids.size())).first->second
                                    : std::string{word};
      text += ' ';
    }
    text += '\n';
  }
  return text;
}

}  // namespace

bool CompiledCode::has_code() const { return !std::ranges::all_of(entry_points, &std::string::empty); }

bool CompiledCode::is_kept_in(const CompiledCode& after) const {
  return (!has_code() || entry_points == after.entry_points) && (!error.empty() || after.error.empty());
}

CompiledCode compile_without_names(const core::Unit& unit, core::Compiler& compiler) {
  if (!unit.request)
    return {.error = unit.problems.empty() ? "there is nothing to compile" : unit.problems.front().message};
  CompiledCode code;
  const auto compile = [&](const core::CompileRequest& request) {
    core::CompileResult result = compiler.compile(request);
    if (code.error.empty() && result.has_failed()) code.error = result.messages.front().text;
    return result;
  };
  core::CompileRequest request = *unit.request;
  if (unit.entry_points.empty()) {
    request.goal = core::CompileGoal::check;
    compile(request);
  }
  request.goal = core::CompileGoal::generate;
  request.listing = core::CodeForm::spirv;
  // What a driver would compile from the text, glslang compiles as with `-G --auto-map-locations`.
  if (request.target == core::Target::opengl)
    request.conventions.glslang.spirv_for_opengl = request.conventions.glslang.maps_locations = true;
  if (!unit.support().prepare_listing(request)) return {.error = "its compiler gives no listing"};
  for (const core::EntryPoint& entry : unit.entry_points) {
    request.entry_points = {entry};
    code.entry_points.push_back(compile(request).listing.transform(without_names).value_or(""));
  }
  return code;
}

}  // namespace corpus
