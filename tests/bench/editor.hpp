#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/bench/samples.hpp"
#include "tests/support/lsp_client.hpp"

namespace bench {

struct Server {
  std::string executable;
  std::vector<std::string> arguments;
  bool is_ours = false;
};

Server our_server();

/// What a user does in an editor, against any language server. It answers the server's own requests.
class Editor {
 public:
  Editor(const Server& server, const std::string& root);

  void open(const Sample& sample);
  /// Puts `text` at `place`, instead of what the last call put.
  void type(const Sample& sample, protocol::Position place, const std::string& text);
  /// False when there is none.
  bool hover(const Sample& sample);
  void hints(const Sample& sample);
  /// Waits for the file's next diagnostics, and gives their messages as one text.
  std::string diagnostics(const Sample& sample);
  /// Waits until shadelens has compiled everything. A peer cannot tell, so it is given a moment.
  void settle();
  tests::Json statistics();
  /// The resident memory of the server and its workers, added up.
  [[nodiscard]] double megabytes() const;

 private:
  tests::Json next_message();
  tests::Json request(const std::string& method, const tests::Json& params);
  [[nodiscard]] tests::Json document(const Sample& sample) const;

  tests::LspClient client_;
  bool is_ours_;
  protocol::Position typed_at_;
  int typed_length_ = 0;
};

}  // namespace bench
