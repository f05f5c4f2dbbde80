#include "tests/bench/editor.hpp"

#include <thread>

#include "protocol/uri.hpp"
#include "tests/support/processes.hpp"

namespace bench {

using tests::Json;

Server our_server() { return {SHADELENS_EXECUTABLE, {"lsp"}, true}; }

Editor::Editor(const Server& server, const std::string& root)
    : client_(server.executable, server.arguments), is_ours_(server.is_ours) {
  const std::string uri = protocol::uri_of_path(root);
  request("initialize", {{"processId", nullptr},
                         {"rootUri", uri},
                         {"workspaceFolders", Json::array({{{"uri", uri}, {"name", "bench"}}})},
                         {"capabilities", {{"workspace", {{"inlayHint", {{"refreshSupport", true}}}}}}}});
  client_.notify("initialized", Json::object());
}

void Editor::open(const Sample& sample) {
  Json item = document(sample);
  item.update({{"languageId", name_of(sample.language)}, {"version", 0}, {"text", sample.text}});
  client_.notify("textDocument/didOpen", {{"textDocument", item}});
}

void Editor::type(const Sample& sample, protocol::Position place, const std::string& text) {
  const auto replace = [&](const std::string& with) {
    client_.edit(sample.path, static_cast<int>(typed_at_.line), static_cast<int>(typed_at_.character),
                 std::exchange(typed_length_, static_cast<int>(with.size())), with);
  };
  if (place != typed_at_ && typed_length_ > 0) replace("");
  typed_at_ = place;
  replace(text);
}

bool Editor::hover(const Sample& sample) {
  const Json position{{"line", sample.hovered.line}, {"character", sample.hovered.character}};
  return !request("textDocument/hover", {{"textDocument", document(sample)}, {"position", position}}).is_null();
}

void Editor::hints(const Sample& sample) {
  const Json everything{{"start", {{"line", 0}, {"character", 0}}},
                        {"end", {{"line", std::ranges::count(sample.text, '\n')}, {"character", 0}}}};
  request("textDocument/inlayHint", {{"textDocument", document(sample)}, {"range", everything}});
}

std::string Editor::diagnostics(const Sample& sample) {
  while (true) {
    const Json message = next_message();
    if (message.value("method", "") == "textDocument/publishDiagnostics" &&
        protocol::path_of_uri(message["params"]["uri"].get<std::string>()) == sample.path)
      return message["params"]["diagnostics"].dump();
  }
}

void Editor::settle() {
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds{is_ours_ ? 10 : 100});
  } while (is_ours_ && statistics().at("pendingFiles") != 0);
}

Json Editor::statistics() { return request("shadelens/statistics", Json::object()); }

double Editor::megabytes() const {
  double total = tests::resident_megabytes(client_.process_id());
  for (const int worker : tests::children_of(client_.process_id())) total += tests::resident_megabytes(worker);
  return total;
}

Json Editor::next_message() {
  Json message = client_.take([](const Json&) { return true; });
  if (!message.contains("method") || !message.contains("id")) return message;
  Json result;
  if (message["method"] == "workspace/configuration")
    result = Json::array_t(message["params"]["items"].size(), Json::object());
  client_.send({{"id", message["id"]}, {"result", result}});
  return message;
}

Json Editor::request(const std::string& method, const Json& params) {
  const int id = client_.start_request(method, params);
  while (true) {
    Json message = next_message();
    if (message.contains("method") || message["id"] != id) continue;
    if (message.contains("error")) throw std::runtime_error{method + " failed: " + message["error"].dump()};
    return std::move(message["result"]);
  }
}

Json Editor::document(const Sample& sample) const { return {{"uri", client_.uri(sample.path)}}; }

}  // namespace bench
