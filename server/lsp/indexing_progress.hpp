#pragma once

#include <memory>
#include <vector>

#include "server/lsp/client.hpp"

namespace server {

/// Shows the first reading of a project's shaders as one task, however often typing interrupts it. Reading them
/// again after an edit, or reading a few, is not shown. For use on the event loop's thread.
class IndexingProgress {
 public:
  IndexingProgress(protocol::Connection& connection, const Client& client)
      : connection_(&connection), client_(&client) {}

  /// A shader is about to be read for the first time. `unread` counts it too.
  void advance(std::size_t unread);
  void finish();

 private:
  struct Task {
    std::string token;
    bool is_created = false;  // by the client, before which the token cannot be used
    std::vector<protocol::Json> unsent;
    std::size_t read = 0;
    std::size_t percentage = 0;
  };

  void begin();
  void send(protocol::Json value);
  void flush(Task& task);

  protocol::Connection* connection_;
  const Client* client_;
  std::shared_ptr<Task> task_;  // null when none is shown
  std::size_t tasks_ = 0;
};

}  // namespace server
