#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "server/workers/child_process.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {

using Json = nlohmann::json;

inline int error_code(const Json& response) { return response.at("error").at("code"); }

/// What a modern editor says that it can show, with `changes` merged in. It leaves out whatever would have the
/// server send requests or notifications of its own, or put work off until an item is resolved.
Json editor_capabilities(const Json& changes = Json::object());

/// Drives the real `shadelens lsp`. It waits for messages and never sleeps; one that does not come throws.
class LspClient {
 public:
  explicit LspClient(const std::vector<std::string>& flags = {});
  /// Any other server.
  LspClient(const std::string& executable, const std::vector<std::string>& arguments);

  /// Gives the result.
  Json initialize(const Json& capabilities = editor_capabilities(), const Json& options = nullptr);

  void send_bytes(std::string_view bytes);
  void send(Json message);
  void notify(const std::string& method, const Json& params);
  /// Gives its id.
  int start_request(const std::string& method, const Json& params);
  /// The whole response.
  Json response_to(const Json& id);
  Json request(const std::string& method, const Json& params) {
    return response_to(start_request(method, params));
  }
  /// The oldest message that matches and has not been taken yet.
  Json take(const std::function<bool(const Json&)>& matches);
  Json take_method(const std::string& method);
  /// Those that have arrived. It does not wait.
  std::vector<Json> take_all(const std::string& method);

  [[nodiscard]] std::string uri(const std::string& name) const;
  void open(const std::string& name, const std::string& text);
  /// Replaces `length` units at a position.
  void edit(const std::string& name, int line, int character, int length, const std::string& text);
  void close(const std::string& name);
  /// "line:character label", from 0.
  std::vector<std::string> hints(const std::string& name);
  Json hover(const std::string& name, int line, int character);
  /// Until its newest text is compiled. Gives its code lenses.
  Json wait_until_checked(const std::string& name);
  /// The next set that is published for the file. Unused resources are left out unless they are asked for.
  Json diagnostics(const std::string& name, bool with_hints = false);

  /// Waits for the server to end, and says how it did.
  std::string ending();
  [[nodiscard]] int process_id() const { return server_->id(); }
  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }

 private:
  ScratchFolder folder_;
  std::unique_ptr<server::ChildProcess> server_;
  std::deque<Json> received_;
  int requests_ = 0;
};

}  // namespace tests
