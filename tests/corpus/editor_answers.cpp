#include "tests/corpus/editor_answers.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/path.hpp"
#include "core/syntax/lexer.hpp"
#include "protocol/lsp_types.hpp"
#include "protocol/uri.hpp"

namespace corpus {
namespace {

using Json = nlohmann::json;

/// The first waits until the file is compiled, so that no later answer depends on timing.
constexpr std::array requests_about_a_file{
    "textDocument/codeLens",     "textDocument/inlayHint",    "textDocument/documentSymbol",
    "textDocument/documentLink", "textDocument/foldingRange", "shadelens/bindings",
    "shadelens/variants",        "shadelens/export",          "shadelens/ir"};
constexpr std::array requests_about_a_name{"textDocument/hover",      "textDocument/definition",
                                           "textDocument/references", "textDocument/documentHighlight",
                                           "textDocument/codeAction", "shadelens/layout"};

Json outcome_of(Json response) { return std::move(response[response.contains("error") ? "error" : "result"]); }

/// Spread evenly over the file.
std::vector<core::Token> some_names(const core::SourceFile& file, core::TextArena& arena, std::size_t most) {
  std::vector<core::Token> names = lex(file.text(), &file, arena);
  std::erase_if(names, [](const core::Token& token) { return !token.is_name(); });
  if (names.size() <= most) return names;
  std::vector<core::Token> some;
  for (std::size_t at = 0; at < most; ++at) some.push_back(names[(2 * at + 1) * names.size() / (2 * most)]);
  return some;
}

/// What an editor would send: valid UTF-8, with no byte order mark.
std::string editor_text(const std::string& path) {
  std::string text =
      Json::parse(Json(tests::read_file(path)).dump(-1, ' ', false, Json::error_handler_t::replace));
  return text.starts_with(core::byte_order_mark) ? text.substr(core::byte_order_mark.size()) : text;
}

}  // namespace

Json EditorAnswers::about(const std::string& path, const std::string& language) {
  Json answers = Json::object();
  try {
    if (!client_) start();
    ask_all(path, language, answers);
  } catch (const std::runtime_error&) {
    answers["failure"] = "the server died or hung";
    client_.reset();
  }
  return answers;
}

void EditorAnswers::start() {
  const Json capabilities =
      tests::editor_capabilities({{"textDocument", {{"codeAction", {{"disabledSupport", true}}}}}});
  client_.emplace(executable_, std::vector<std::string>{"lsp"});
  client_->request("initialize", {{"processId", nullptr},
                                  {"rootUri", protocol::uri_of_path(core::Path::canonical(".").text())},
                                  {"capabilities", capabilities}});
  client_->notify("initialized", Json::object());
}

void EditorAnswers::ask_all(const std::string& path, const std::string& language, Json& answers) {
  const core::SourceFile file{core::Path::verbatim(path), editor_text(path)};
  const protocol::LineIndex lines{file.text(), protocol::PositionEncoding::utf16};
  const Json document{{"uri", protocol::uri_of_path(path)}};
  Json opened = document;
  opened.update({{"languageId", language}, {"version", 0}, {"text", file.text()}});
  client_->notify("textDocument/didOpen", {{"textDocument", opened}});

  // One set of parameters serves every request, since each passes over those that it does not take.
  const auto ask = [&](std::string_view method, const std::string& place, std::size_t begin, std::size_t end) {
    const protocol::Range range{lines.position_of(begin), lines.position_of(end)};
    Json response = client_->request(
        std::string{method}, {{"textDocument", document},
                              {"position", range.start},
                              {"range", range},
                              {"lang", "cpp"},
                              {"context", {{"includeDeclaration", true}, {"diagnostics", Json::array()}}}});
    answers[fmt::format("{}{}", method.substr(method.find('/') + 1), place)] = outcome_of(std::move(response));
  };
  for (const char* method : requests_about_a_file) ask(method, "", 0, file.text().size());
  core::TextArena arena;
  const std::vector<core::Token> names = some_names(file, arena, names_per_file_);
  for (const core::Token& name : names) {
    const core::LineColumn at = file.position_of(name.range.begin);
    const std::string place = fmt::format("({} at {}:{})", name.text, at.line, at.column);
    for (const char* method : requests_about_a_name) ask(method, place, name.range.begin, name.range.end);
  }

  // One search is enough, since each reads the whole project.
  if (!names.empty()) {
    const std::string_view query = names[names.size() / 2].text;
    answers[fmt::format("symbol({})", query)] =
        outcome_of(client_->request("workspace/symbol", {{"query", query}}));
  }
  answers["diagnostics"] = take_first_diagnostics();

  client_->notify("textDocument/didClose", {{"textDocument", document}});
  // Closing withdraws diagnostics, which must not count as the next file's. Any request waits for that.
  client_->request("shadelens/statistics", Json::object());
  take_first_diagnostics();
}

Json EditorAnswers::take_first_diagnostics() {
  Json by_uri = Json::object();
  for (const Json& message : client_->take_all("textDocument/publishDiagnostics"))
    by_uri.emplace(message.at("params").at("uri"), message.at("params").at("diagnostics"));
  return by_uri;
}

}  // namespace corpus
