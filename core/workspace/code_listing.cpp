#include "core/workspace/code_listing.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/project/configuration.hpp"

namespace core {
namespace {

std::string languages_with_every_form() {
  std::vector<std::string_view> titles;
  for (const Language language : all_languages()) {
    if (info_of(language).toolchain.generates_every_form) titles.push_back(info_of(language).title);
  }
  return join(titles, " and ");
}

/// The problem that kept the settings from being read is the last that was met.
std::string fault_in_settings(const Configuration& configuration) {
  const Problem& problem = configuration.problems.back();
  if (!problem.range) return problem.message;
  const SourceFile& file = *problem.range.file;
  return fmt::format("{}:{}: {}", file.path().relative_to(configuration.root),
                     file.line_of(problem.range.begin), problem.message);
}

}  // namespace

Result<CodeListing> list_code(const Unit& unit, const std::string& entry_point, CodeForm form,
                              Compiler& compiler) {
  const Toolchain& toolchain = unit.toolchain();
  if (form != CodeForm::spirv && !toolchain.generates_every_form)
    return fail("only {} files can be shown as {}", languages_with_every_form(), name_of(form));
  if (!unit.request && unit.configuration->is_unreadable)
    return fail("there is no code to show until the settings are corrected: {}",
                fault_in_settings(*unit.configuration));
  if (!unit.problems.empty()) return fail("there is no code to show: {}", unit.problems.front().message);
  if (!unit.request || (unit.entry_points.empty() && toolchain.has_reader))
    return fail(R"(there is no code to show: it has no entry point. Name one with --entry or "entryPoints")");

  CompileRequest request = *unit.request;
  request.listing = form;
  Result<std::string> maker = unit.support().prepare_listing(request);
  if (!maker) return fail("there is no code to show: {}", maker.error().message);
  if (toolchain.has_reader) {
    const auto chosen = entry_point.empty()
                            ? request.entry_points.begin()
                            : std::ranges::find(request.entry_points, entry_point, &EntryPoint::name);
    if (chosen == request.entry_points.end()) {
      const std::vector<std::string_view> known{std::from_range,
                                                unit.entry_points | std::views::transform(&EntryPoint::name)};
      return fail("{}", not_one_of(entry_point, "an entry point", known));
    }
    request.entry_points = {EntryPoint{*chosen}};
  }

  CompileResult result = compiler.compile(request);
  if (!result.listing) {
    const auto error = std::ranges::find_if(
        result.messages, [](const CompilerMessage& message) { return message.kind != ProblemKind::warning; });
    return fail("there is no code to show: {}", error != result.messages.end()
                                                    ? error->text
                                                    : "the compiler generates none for this entry point");
  }
  return CodeListing{request.entry_points.empty() ? "" : request.entry_points.front().name, form,
                     std::move(*maker), std::move(*result.listing)};
}

}  // namespace core
