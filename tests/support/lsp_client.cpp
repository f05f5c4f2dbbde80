#include "tests/support/lsp_client.hpp"

#include <fmt/format.h>
#include <ranges>
#include <stdexcept>
#include <thread>

#include "protocol/framing.hpp"
#include "protocol/uri.hpp"
#include "tests/support/executable.hpp"

namespace tests {
namespace {

/// Far beyond any real wait. It only turns a hang into a failure.
server::ChildProcess::Deadline deadline() {
  return std::chrono::steady_clock::now() + std::chrono::seconds{60};
}

Json position(int line, int character) { return {{"line", line}, {"character", character}}; }

std::vector<std::string> lsp_arguments(const std::vector<std::string>& flags) {
  std::vector<std::string> arguments{"lsp", "--stdio"};
  arguments.append_range(flags);
  return arguments;
}

Json from_one_to(int last) {
  return {{"valueSet", std::vector<int>{std::from_range, std::views::iota(1, last + 1)}}};
}

}  // namespace

Json editor_capabilities(const Json& changes) {
  Json all = Json::parse(R"({
    "workspace": {
      "workspaceFolders": true,
      "workspaceEdit": {"documentChanges": true}
    },
    "textDocument": {
      "publishDiagnostics": {
        "relatedInformation": true, "codeDescriptionSupport": true, "tagSupport": {"valueSet": [1, 2]}
      },
      "hover": {"contentFormat": ["markdown", "plaintext"]},
      "completion": {
        "contextSupport": true,
        "completionItem": {
          "snippetSupport": true, "labelDetailsSupport": true, "insertReplaceSupport": true,
          "commitCharactersSupport": true, "preselectSupport": true, "deprecatedSupport": true,
          "documentationFormat": ["markdown", "plaintext"], "tagSupport": {"valueSet": [1]}
        },
        "completionList": {"itemDefaults": ["commitCharacters", "editRange", "insertTextFormat", "data"]}
      },
      "signatureHelp": {
        "contextSupport": true,
        "signatureInformation": {
          "documentationFormat": ["markdown", "plaintext"], "activeParameterSupport": true,
          "parameterInformation": {"labelOffsetSupport": true}
        }
      },
      "definition": {"linkSupport": true},
      "typeDefinition": {"linkSupport": true},
      "documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "labelSupport": true},
      "codeAction": {
        "isPreferredSupport": true,
        "codeActionLiteralSupport": {
          "codeActionKind": {"valueSet": ["", "quickfix", "refactor", "refactor.rewrite", "source"]}
        }
      },
      "rename": {"prepareSupport": true},
      "foldingRange": {"lineFoldingOnly": true, "foldingRangeKind": {"valueSet": ["comment", "imports", "region"]}},
      "semanticTokens": {
        "requests": {"range": true, "full": true},
        "formats": ["relative"],
        "tokenTypes": ["namespace", "type", "class", "enum", "interface", "struct", "typeParameter", "parameter",
                       "variable", "property", "enumMember", "event", "function", "method", "macro", "keyword",
                       "modifier", "comment", "string", "number", "regexp", "operator", "decorator"],
        "tokenModifiers": ["declaration", "definition", "readonly", "static", "deprecated", "abstract", "async",
                           "modification", "documentation", "defaultLibrary"]
      },
      "selectionRange": {}, "callHierarchy": {}, "formatting": {}, "rangeFormatting": {}, "inlayHint": {},
      "codeLens": {}, "documentLink": {}, "references": {}, "documentHighlight": {}
    }
  })");
  all["textDocument"]["completion"]["completionItemKind"] = from_one_to(25);
  all["textDocument"]["documentSymbol"]["symbolKind"] = from_one_to(26);
  all["workspace"]["symbol"]["symbolKind"] = from_one_to(26);
  all.merge_patch(changes);
  return all;
}

LspClient::LspClient(const std::vector<std::string>& flags)
    : LspClient(tests::executable(), lsp_arguments(flags)) {}

LspClient::LspClient(const std::string& executable, const std::vector<std::string>& arguments)
    : server_(server::ChildProcess::start(core::Path::verbatim(executable), arguments).value()) {}

Json LspClient::initialize(const Json& capabilities, const Json& options) {
  const Json params{{"processId", nullptr},
                    {"rootUri", uri("")},
                    {"capabilities", capabilities},
                    {"initializationOptions", options}};
  Json result = request("initialize", params).at("result");
  notify("initialized", Json::object());
  return result;
}

void LspClient::send_bytes(std::string_view bytes) {
  if (!server_->write(bytes, deadline())) throw std::runtime_error{"the server does not read"};
}

void LspClient::send(Json message) {
  message["jsonrpc"] = "2.0";
  send_bytes(protocol::frame(message.dump()));
}

void LspClient::notify(const std::string& method, const Json& params) {
  send({{"method", method}, {"params", params}});
}

int LspClient::start_request(const std::string& method, const Json& params) {
  send({{"id", ++requests_}, {"method", method}, {"params", params}});
  return requests_;
}

Json LspClient::take(const std::function<bool(const Json&)>& matches) {
  for (std::size_t at = 0;; ++at) {
    if (at == received_.size()) {
      const auto frame = server_->read_frame(deadline());
      if (!frame)
        throw std::runtime_error{"the server did not send what was expected, after " + Json(received_).dump()};
      received_.push_back(Json::parse(*frame));
    }
    if (!matches(received_[at])) continue;
    Json message = std::move(received_[at]);
    received_.erase(received_.begin() + static_cast<std::ptrdiff_t>(at));
    return message;
  }
}

Json LspClient::response_to(const Json& id) {
  return take([&id](const Json& message) { return !message.contains("method") && message.at("id") == id; });
}

Json LspClient::take_method(const std::string& method) {
  return take([&method](const Json& message) { return message.value("method", "") == method; });
}

std::vector<Json> LspClient::take_all(const std::string& method) {
  const auto matches = [&method](const Json& message) { return message.value("method", "") == method; };
  std::vector<Json> taken{std::from_range, received_ | std::views::filter(matches)};
  std::erase_if(received_, matches);
  return taken;
}

std::string LspClient::uri(const std::string& name) const {
  return name.starts_with("untitled:") ? name : protocol::uri_of_path(folder_.path(name));
}

void LspClient::open(const std::string& name, const std::string& text) {
  notify("textDocument/didOpen",
         {{"textDocument", {{"uri", uri(name)}, {"languageId", "glsl"}, {"version", 0}, {"text", text}}}});
}

void LspClient::edit(const std::string& name, int line, int character, int length, const std::string& text) {
  const Json range{{"start", position(line, character)}, {"end", position(line, character + length)}};
  notify("textDocument/didChange", {{"textDocument", {{"uri", uri(name)}, {"version", ++requests_}}},
                                    {"contentChanges", Json::array({{{"range", range}, {"text", text}}})}});
}

void LspClient::close(const std::string& name) {
  notify("textDocument/didClose", {{"textDocument", {{"uri", uri(name)}}}});
}

std::vector<std::string> LspClient::hints(const std::string& name) {
  const Json everything{{"start", position(0, 0)}, {"end", position(1'000'000, 0)}};
  const Json response =
      request("textDocument/inlayHint", {{"textDocument", {{"uri", uri(name)}}}, {"range", everything}});
  std::vector<std::string> labels;
  for (const Json& hint : response.at("result")) {
    labels.push_back(fmt::format("{}:{} {}", hint["position"]["line"].get<int>(),
                                 hint["position"]["character"].get<int>(), hint["label"].get<std::string>()));
  }
  return labels;
}

Json LspClient::hover(const std::string& name, int line, int character) {
  return request("textDocument/hover",
                 {{"textDocument", {{"uri", uri(name)}}}, {"position", position(line, character)}})
      .at("result");
}

Json LspClient::wait_until_checked(const std::string& name) {
  return request("textDocument/codeLens", {{"textDocument", {{"uri", uri(name)}}}}).at("result");
}

Json LspClient::diagnostics(const std::string& name, bool with_hints) {
  const auto is_for_file = [&](const Json& message) {
    return message.value("method", "") == "textDocument/publishDiagnostics" &&
           message["params"]["uri"] == uri(name);
  };
  std::vector<Json> all = take(is_for_file)["params"]["diagnostics"];
  if (!with_hints) std::erase_if(all, [](const Json& each) { return each.at("severity") == 4; });
  return all;
}

std::string LspClient::ending() {
  while (server_->read_frame(deadline())) {
  }
  // Its output closes just before it ends.
  for (const auto until = deadline(); !server_->has_ended() && std::chrono::steady_clock::now() < until;)
    std::this_thread::yield();
  return server_->finish().description;
}

}  // namespace tests
