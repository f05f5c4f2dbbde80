#include "core/ide/formatting.hpp"

#include "core/sema/dialect.hpp"
#include "server/lsp/json_object.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/refactoring.hpp"
#include "server/lsp/replies.hpp"
#include "server/workers/clang_format.hpp"

namespace server {
namespace {

std::optional<core::LineSpan> lines_to_format(const protocol::Json& params) {
  if (!params.contains("range")) return std::nullopt;
  const auto [start, end] = params["range"].get<protocol::Range>();
  // A selection of whole lines ends at the start of the next.
  const bool takes_last = end.character > 0 || end.line == start.line;
  return core::LineSpan{start.line + 1, end.line + (takes_last ? 1 : 0)};
}

}  // namespace

void format_document(const Request& request, const Reply& reply) {
  if (!can_navigate(request) || !request.document.units.front().toolchain().has_reader)
    return reply(protocol::Json());
  const core::Unit& unit = request.document.units.front();
  // Such a file has more in it than shader code.
  if (!unit.declarations->options().spans.empty()) return reply(protocol::Json());
  const protocol::Json& options = request.params.at("options");
  const TabOptions tabs{std::clamp(options.value("tabSize", 4U), 1U, 16U), options.value("insertSpaces", true)};
  const core::Formatter formatter = [program = request.settings.clang_format, path = unit.file->path(),
                                     tabs](const std::string& text) {
    return run_clang_format(program, text, path, tabs);
  };
  request.searches.in_fix_project(
      request.call, &request.document,
      [formatter, file = unit.file, &grammar = unit.declarations->options().dialect->grammar(),
       lines = lines_to_format(request.params),
       &client = request.client](core::FixProject&, const std::stop_token&) {
        return [file, &client, edits = format_edits(file, grammar, formatter, lines)] {
          RangeConverter convert{client};
          protocol::Json all = protocol::Json::array();
          for (const core::TextEdit& edit : or_refuse(edits))
            all.push_back(object_of("range", convert(edit.range), "newText", edit.text));
          return all;
        };
      });
}

}  // namespace server
