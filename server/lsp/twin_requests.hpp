// shadelens/twin: from a struct or a member to its counterpart, in either direction.
#pragma once

#include <vector>

#include "server/lsp/closed_shaders.hpp"

namespace server {

/// A request waits while its answer may still be on its way: from the compiler, the index or the host's reader.
/// For use on the event loop's thread.
class TwinRequests {
 public:
  TwinRequests(protocol::EventLoop& loop, protocol::Connection& connection, const Client& client,
               Documents& documents, ClosedShaders& closed)
      : loop_(&loop), connection_(&connection), client_(&client), documents_(&documents), closed_(&closed) {}

  /// It replies exactly once, maybe later; or it throws before it has.
  void handle(const protocol::Call& call);
  void cancel(const protocol::Json& id);

  void answer_ready();
  /// The same, once the present task of the loop has started the work that follows from it.
  void answer_soon();
  /// With what is known now.
  void answer_all();
  /// Call it before a text is replaced, since positions count in that one.
  void leave_text(const std::string& uri);

 private:
  struct Question {
    protocol::Json id;
    std::string uri;
    core::Path path;
    core::SourceOffset cursor = 0;
  };
  struct Twins {
    std::vector<core::SourceRange> places;
    std::string why_unknown;
  };

  [[nodiscard]] bool is_ready(const Question& question) const;
  [[nodiscard]] Twins in_host(const Question& question) const;
  [[nodiscard]] std::vector<core::SourceRange> in_shaders(const Question& question) const;
  void answer(const Question& question);
  void answer_if(const std::function<bool(const Question&)>& is_due);

  protocol::EventLoop* loop_;
  protocol::Connection* connection_;
  const Client* client_;
  Documents* documents_;
  ClosedShaders* closed_;
  std::vector<Question> waiting_;
};

}  // namespace server
