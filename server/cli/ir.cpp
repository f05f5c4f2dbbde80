#include <fmt/format.h>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/workspace/code_listing.hpp"
#include "core/workspace/workspace.hpp"
#include "server/cli/commands.hpp"
#include "server/render/wording.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {
namespace {

std::string shown_path(const core::Path& path) { return path.relative_to(core::Path::canonical(".")); }

/// Each run of lines comes after a comment that quotes its source.
std::string listing_text(const core::CodeListing& listing, core::FileStore& files) {
  const std::string_view comment = listing.form == core::CodeForm::spirv ? ";" : "//";
  std::string text =
      printable(fmt::format("{} {}from {}", comment,
                            listing.entry_point.empty() ? "" : listing.entry_point + ", ", listing.compiler)) +
      "\n";
  const core::DisassemblyLine* last = nullptr;
  for (const core::DisassemblyLine& line : listing.code.lines) {
    if (line.line != 0 && (last == nullptr || last->line != line.line || last->path != line.path)) {
      const core::FileRef file = files.load_if_present(line.path);
      const std::string_view source = file ? file->line_text(line.line) : "";
      text += printable(
                  fmt::format("{} {}:{}: {}", comment, shown_path(line.path), line.line, core::trim(source))) +
              "\n";
      last = &line;
    }
    text += printable(line.text) + "\n";
  }
  return text;
}

std::string listing_json(const core::CodeListing& listing) {
  using Json = nlohmann::ordered_json;
  Json lines = Json::array();
  for (const core::DisassemblyLine& line : listing.code.lines)
    lines.push_back({{"text", line.text},
                     {"file", line.line == 0 ? Json() : Json(shown_path(line.path))},
                     {"line", line.line == 0 ? Json() : Json(line.line)}});
  const Json report{{"version", 1},
                    {"entry_point", listing.entry_point},
                    {"form", name_of(listing.form)},
                    {"compiler", listing.compiler},
                    {"lines", std::move(lines)}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

int show_ir(const Arguments& arguments) {
  core::Workspace workspace;
  WorkerCompiler compiler{arguments.compile_timeout};
  const auto listing = workspace.read(core::Path::canonical(arguments.paths.front()), arguments.user)
                           .and_then([&](const std::vector<core::Unit>& units) {
                             return list_code(unit_for_spirv(units), "", arguments.code_form, compiler);
                           });
  if (!listing) return complain(listing.error().message);
  std::cout << (arguments.format == Format::json ? listing_json(*listing)
                                                 : listing_text(*listing, workspace.files()));
  return exit_status::clean;
}

}  // namespace server
