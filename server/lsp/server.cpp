// The life cycle of a session, and the routing of its messages.
#include "server/lsp/server.hpp"

#include <map>
#include <ranges>

#include "server/lsp/diagnostics.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/routes.hpp"
#include "server/platform/platform.hpp"

namespace server {
namespace {

using protocol::Call;
using protocol::ErrorCode;
using protocol::Json;

/// Neovim on Linux does not watch files for us.
constexpr std::chrono::milliseconds poll_interval{500};

std::string uri_in(const Json& params) { return params.at("textDocument").at("uri").get<std::string>(); }

class Session {
 public:
  Session(protocol::EventLoop& loop, Timeout compile_timeout, std::optional<int> client_process)
      : loop_(&loop),
        connection_(loop),
        client_{.process = client_process},
        documents_(loop, compile_timeout, [this](const Document& document) { on_facts(document); }),
        diagnostics_(connection_, documents_, client_) {}

  int run() {
    loop_->repeat(poll_interval, [this] {
      if (client_.process && !platform::process_exists(*client_.process)) loop_->stop();
      documents_.poll_disk();
    });
    loop_->run([this](const protocol::FrameReader::Frame& frame) {
      if (const std::optional<Call> call = connection_.receive(frame)) handle(*call);
    });
    return state_ == State::shut_down ? 0 : 1;
  }

 private:
  enum class State : std::uint8_t { starting, running, shut_down };

  void handle(const Call& call) {
    guarded(call, [&] {
      if (call.id) return handle_request(call);
      if (call.method == "exit") return loop_->stop();
      if (state_ == State::running) handle_notification(call);
    });
  }

  /// No message may end the session.
  void guarded(const Call& call, const std::function<void()>& action) {
    protocol::RpcError error;
    try {
      return action();
    } catch (const Json::exception& cause) {
      error = {ErrorCode::invalid_params,
               fmt::format("the parameters of {} are wrong: {}", call.method, cause.what())};
    } catch (const std::exception& cause) {
      error = {ErrorCode::internal_error, fmt::format("{} failed: {}", call.method, cause.what())};
    }
    if (call.id) return connection_.reply_error(*call.id, error);
    connection_.notify("window/logMessage", {{"type", 1}, {"message", error.message}});
  }

  void handle_request(const Call& call) {
    const auto refuse = [&](ErrorCode code, std::string message) {
      connection_.reply_error(*call.id, {code, std::move(message)});
    };
    if (state_ == State::shut_down) return refuse(ErrorCode::invalid_request, "the server has been shut down");
    if (call.method == "initialize") {
      if (state_ == State::running)
        return refuse(ErrorCode::invalid_request, "the server is already initialized");
      return initialize(call);
    }
    if (state_ == State::starting) return refuse(ErrorCode::server_not_initialized, "send initialize first");
    if (call.method == "shutdown") {
      while (!waiting_.empty()) answer_waiting(waiting_.begin()->first);
      state_ = State::shut_down;
      return connection_.reply(*call.id, nullptr);
    }
    if (call.method == "shadelens/statistics") return connection_.reply(*call.id, statistics());
    if (call.method == "workspace/executeCommand") {
      const core::Result<void> done = execute_choice(call.params, documents_);
      return done ? connection_.reply(*call.id, nullptr)
                  : refuse(ErrorCode::invalid_params, done.error().message);
    }
    if (call.method == "workspace/symbol")
      return connection_.reply(*call.id,
                               workspace_symbols(call.params, client_, settings_, documents_, symbols_));
    if (route_of(call.method) == nullptr)
      return refuse(ErrorCode::method_not_found, fmt::format("{} is not supported", call.method));

    if (documents_.differs(uri_in(call.params))) {
      // These are asked for under every URI after each refresh, so to follow them would never end.
      if ((call.method == hints_method && client_.refreshes_hints) ||
          (call.method == lenses_method && client_.refreshes_lenses))
        return refuse(ErrorCode::content_modified, "the file has another text under another URI");
      leave_text(uri_in(call.params));
      documents_.use(uri_in(call.params));
      refresh_hints();
    }
    const Document* document = documents_.current(uri_in(call.params));
    if (document == nullptr)
      return refuse(ErrorCode::invalid_params, fmt::format("{} is not open", uri_in(call.params)));
    if (must_wait(call, *document)) return waiting_[document->path].push_back(call);
    answer(call, *document);
  }

  bool must_wait(const Call& call, const Document& document) {
    if (!route_of(call.method)->must_wait_for(document)) return false;
    if (call.method != hints_method && call.method != hover_method) return true;
    // Nobody will ask again for hints, unless the client can be told to.
    if (call.method == hints_method && !client_.refreshes_hints) return true;
    if (documents_.is_held_up(document)) return false;
    if (info_of(document.facts.front().language).toolchain.lists_resources) return true;
    // The reader knows every offset, so only a slot can be worth the wait.
    return call.method == hover_method &&
           hovers_resource({document, call.params, client_, settings_, documents_});
  }

  [[nodiscard]] Json statistics() const {
    return {{"compiledVersions", documents_.statistics().compiled_versions},
            {"importChecks", documents_.statistics().import_checks},
            {"pendingFiles",
             std::ranges::count(documents_.by_path() | std::views::values, false, &Document::is_checked)}};
  }

  void initialize(const Call& call) {
    const std::optional<int> from_flag = client_.process;
    client_ = Client::from_initialize(call.params);
    if (from_flag) client_.process = from_flag;
    state_ = State::running;
    const bool has_options =
        call.params.contains("initializationOptions") && !call.params["initializationOptions"].is_null();
    configure(has_options ? call.params["initializationOptions"] : Json::object());
    connection_.reply(*call.id, {{"capabilities", capabilities(client_, settings_)},
                                 {"serverInfo", {{"name", "shadelens"}, {"version", SHADELENS_VERSION}}}});
  }

  void answer(const Call& call, const Document& document) {
    documents_.use(uri_in(call.params));  // so that edits and places are given under the URI that asks
    if (call.method == lenses_method)
      return connection_.reply(*call.id, shown_lenses_[document.path] = code_lenses(document, client_));
    if (call.method == hints_method) {
      const std::vector<Hint>& hints = shown_hints_[document.path] = hints_for(document.facts, settings_.hints);
      return connection_.reply(*call.id, inlay_hints(document, hints, call.params, client_));
    }
    const Request request{document, call.params, client_, settings_, documents_};
    route_of(call.method)->answer(request, [this, id = *call.id](core::Result<Json> result) {
      result ? connection_.reply(id, std::move(*result))
             : connection_.reply_error(id, {ErrorCode::request_failed, result.error().message});
    });
  }

  void answer_waiting(const core::Path& path) {
    const auto calls = waiting_.extract(path);
    if (!calls) return;
    for (const Call& call : calls.mapped())
      guarded(call, [&] { answer(call, documents_.by_path().at(calls.key())); });
  }

  void handle_notification(const Call& call) {
    const Json& params = call.params;
    if (call.method == "textDocument/didOpen") {
      const Json& item = params.at("textDocument");
      leave_text(uri_in(params));
      documents_.open(uri_in(params), item.at("text").get<std::string>(),
                      core::language_of_editor_id(item.value("languageId", "")));
    } else if (call.method == "textDocument/didChange") {
      change(uri_in(params), params.at("contentChanges"));
    } else if (call.method == "textDocument/didClose") {
      close(uri_in(params));
    } else if (call.method == "workspace/didChangeConfiguration") {
      // Clients send an empty one to say only that something has changed.
      if (!params.at("settings").empty()) configure(params["settings"]);
      if (params["settings"].empty() || !params["settings"].contains("slang")) ask_for_settings();
    } else if (call.method == "initialized") {
      ask_for_settings();
    } else if (call.method == "workspace/didChangeWatchedFiles") {
      documents_.poll_disk();
    } else if (call.method == "$/cancelRequest") {
      cancel(params.at("id"));
    }
  }

  /// Requests about a text are answered before it is replaced. The client asks for new hints by itself.
  void leave_text(const std::string& uri) {
    const core::Path path = documents_.path_of(uri);
    answer_waiting(path);
    shown_hints_.erase(path);
    shown_lenses_.erase(path);
  }

  void close(const std::string& uri) {
    const core::Path path = documents_.path_of(uri);
    leave_text(uri);
    documents_.close(uri);
    diagnostics_.withdraw(path, uri);
    if (documents_.by_path().contains(path)) refresh_hints();
  }

  void change(const std::string& uri, const Json& changes) {
    const std::string* old_text = documents_.text_of(uri);
    if (old_text == nullptr) throw std::invalid_argument{uri + " is not open"};
    std::string text = *old_text;
    for (const Json& each : changes) text = protocol::apply_change(std::move(text), each, client_.encoding);
    leave_text(uri);
    documents_.change(uri, std::move(text));
  }

  /// Asks for the Slang extension's settings too, which a client sends only to that extension's server.
  void ask_for_settings() {
    if (!client_.answers_configuration) return;
    const Json items = Json::array({{{"section", "shadelens"}}, {{"section", "slang"}}});
    connection_.request("workspace/configuration", {{"items", items}}, [this](const Json& sections) {
      if (!sections.is_array() || sections.size() != 2 || (sections[0].empty() && sections[1].empty())) return;
      const Json& before = sent_settings_.contains("shadelens") ? sent_settings_["shadelens"] : sent_settings_;
      configure({{"shadelens", sections[0].empty() ? before : sections[0]}, {"slang", sections[1]}});
    });
  }

  void configure(const Json& json) {
    if (std::exchange(sent_settings_, json) == json) return;
    const EditorSettings before = std::exchange(settings_, EditorSettings::from_json(json, client_));
    for (const std::string& complaint : settings_.complaints)
      connection_.notify("window/showMessage",
                         {{"type", 2}, {"message", "In the editor's settings for shadelens, " + complaint}});
    documents_.configure(settings_.shaders);
    if (before.hints != settings_.hints && !shown_hints_.empty()) refresh_hints();
  }

  void cancel(const Json& id) {
    for (auto& [path, calls] : waiting_) {
      const bool was_waiting = std::erase_if(calls, [&id](const Call& call) { return *call.id == id; }) > 0;
      if (was_waiting) connection_.reply_error(id, {ErrorCode::request_cancelled, "the request was cancelled"});
    }
  }

  void on_facts(const Document& document) {
    if (state_ != State::running) return;
    if (document.is_checked) diagnostics_.update(document);
    if (client_.wants_status) send_status(document);
    auto calls = waiting_.extract(document.path);
    for (const Call& call : calls ? calls.mapped() : std::vector<Call>{}) {
      guarded(call, [&] {
        must_wait(call, document) ? waiting_[document.path].push_back(call) : answer(call, document);
      });
    }
    const auto lenses = shown_lenses_.find(document.path);
    const bool lenses_changed = document.is_checked && lenses != shown_lenses_.end() &&
                                lenses->second != code_lenses(document, client_);
    if (lenses_changed && client_.refreshes_lenses) connection_.request("workspace/codeLens/refresh");
    const auto shown = shown_hints_.find(document.path);
    if (shown != shown_hints_.end() && shown->second != hints_for(document.facts, settings_.hints))
      refresh_hints();
  }

  void send_status(const Document& document) {
    Json status = status_of(document, settings_);
    for (const std::string& uri : documents_.uris_of(document.path)) {
      status["uri"] = uri;
      if (!documents_.differs(uri)) connection_.notify("shadelens/status", status);
    }
  }

  void refresh_hints() {
    if (client_.refreshes_hints) connection_.request("workspace/inlayHint/refresh");
  }

  protocol::EventLoop* loop_;
  protocol::Connection connection_;
  Client client_;
  Documents documents_;
  DiagnosticsPublisher diagnostics_;
  State state_ = State::starting;
  Json sent_settings_;
  EditorSettings settings_;
  core::ProjectSymbols symbols_;
  std::map<core::Path, std::vector<Call>> waiting_;      // for the compiler, by path
  std::map<core::Path, std::vector<Hint>> shown_hints_;  // as last sent, by path
  std::map<core::Path, Json> shown_lenses_;
};

}  // namespace

int run_language_server(std::chrono::duration<double> compile_timeout, std::optional<int> client_process) {
  const platform::Streams streams = platform::claim_standard_streams();
  protocol::EventLoop loop{streams.input, streams.output};
  return Session{loop, compile_timeout, client_process}.run();
}

}  // namespace server
