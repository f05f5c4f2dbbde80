// The life cycle of a session, its settings, and the messages that are not requests about a document.
#include "server/lsp/server.hpp"

#include "core/model/language_table.hpp"
#include "server/lsp/closed_shaders.hpp"
#include "server/lsp/diagnostics.hpp"
#include "server/lsp/document_requests.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/recognition.hpp"
#include "server/lsp/refactoring.hpp"
#include "server/lsp/replies.hpp"
#include "server/lsp/twin_requests.hpp"
#include "server/platform/process.hpp"
#include "server/platform/streams.hpp"

namespace server {
namespace {

using protocol::Call;
using protocol::ErrorCode;
using protocol::Json;

/// What can wait is done this often, so that an edit does not pay for it.
constexpr std::chrono::milliseconds tick_interval{500};

class Session {
 public:
  Session(protocol::EventLoop& loop, Timeout compile_timeout, std::optional<int> client_process)
      : loop_(&loop),
        connection_(loop),
        client_{.process = client_process},
        watch_(loop, connection_, client_),
        documents_(loop, client_, watch_, compile_timeout,
                   [this](const Document& document) { on_facts(document); }),
        diagnostics_(connection_, documents_, client_),
        searches_(loop, connection_, client_, documents_, [this](const Call& call) { handle(call); }),
        requests_(connection_, client_, settings_, documents_, searches_),
        closed_(loop, watch_, documents_, compile_timeout, std::bind_front(&Session::on_closed_facts, this)),
        twins_(loop, connection_, client_, documents_, closed_) {}

  int run() {
    loop_->repeat(tick_interval, [this] { tick(); });
    loop_->run([this](const protocol::FrameReader::Frame& frame) {
      if (const std::optional<Call> call = connection_.receive(frame)) handle(*call);
    });
    return state_ == State::shut_down ? 0 : 1;
  }

 private:
  enum class State : std::uint8_t { starting, running, shut_down };

  void tick() {
    if (client_.process && !platform::process_exists(*client_.process)) loop_->stop();
    if (state_ != State::running) return;
    documents_.tick();
    closed_.on_texts(documents_.hosts().tick());
    twins_.answer_ready();
    if (settings_.navigation) searches_.tick();
    watch_.tick();
  }

  void handle(const Call& call) {
    guarded(connection_, call, [&] {
      if (call.id) return handle_request(call);
      if (call.method == "exit") return loop_->stop();
      if (state_ == State::running) handle_notification(call);
    });
  }

  void handle_request(const Call& call) {
    const auto refuse = [&](ErrorCode code, std::string message) {
      connection_.reply_error(*call.id, {code, std::move(message)});
    };
    if (state_ == State::shut_down)
      return refuse(ErrorCode::invalid_request, "the server has been shut down: send exit, and start it again");
    if (call.method == "initialize") {
      if (state_ == State::running)
        return refuse(ErrorCode::invalid_request,
                      "the server is already initialized: send initialize only once");
      return initialize(call);
    }
    if (state_ == State::starting) return refuse(ErrorCode::server_not_initialized, "send initialize first");
    if (call.method == "shutdown") {
      requests_.answer_all();
      twins_.answer_all();
      state_ = State::shut_down;
      return connection_.reply(*call.id, nullptr);
    }
    if (call.method == "shadelens/statistics") return connection_.reply(*call.id, statistics());
    if (call.method == "shadelens/recognize")
      return recognize(call, connection_, documents_, searches_, settings_.shaders);
    if (call.method == "shadelens/twin") return twins_.handle(call);
    if (call.method == "workspace/executeCommand") return execute(call);
    if (call.method == "workspace/symbol") {
      return settings_.navigation ? workspace_symbols(call, client_, documents_, searches_)
                                  : connection_.reply(*call.id, nullptr);
    }
    if (call.method == "callHierarchy/incomingCalls" || call.method == "callHierarchy/outgoingCalls") {
      return settings_.navigation ? hierarchy_calls(call, client_, documents_, searches_)
                                  : connection_.reply(*call.id, nullptr);
    }
    // Clients resolve any action, also one that was complete.
    if (call.method == resolve_method && !(call.params.contains("data") && call.params["data"].is_object()))
      return connection_.reply(*call.id, call.params);
    if (route_of(call.method) == nullptr)
      return refuse(ErrorCode::method_not_found, fmt::format("{} is not supported", call.method));
    if (call.params.contains("position")) documents_.note_use(documents_.path_of(uri_in(call)));
    requests_.handle(call);
  }

  void execute(const Call& call) {
    if (call.params.at("command") == apply_fix_command && applies_fixes_by_command(client_)) {
      connection_.request("workspace/applyEdit", call.params.at("arguments").at(0));
      return connection_.reply(*call.id, nullptr);
    }
    const core::Result<void> done = execute_choice(call.params, documents_);
    if (!done) return connection_.reply_error(*call.id, {ErrorCode::invalid_params, done.error().message});
    searches_.restart_all();
    connection_.reply(*call.id, nullptr);
  }

  [[nodiscard]] Json statistics() const {
    const bool is_indexed = !settings_.navigation || searches_.is_indexed();
    return {{"compiledVersions", documents_.statistics().compiled_versions},
            {"importChecks", documents_.statistics().import_checks},
            {"pendingFiles", documents_.pending_count()},
            {"indexedShaders", searches_.indexed_shaders()},
            {"polledPaths", watch_.polled_count()},
            {"isIdle", is_indexed && documents_.is_settled() && closed_.is_settled() && watch_.is_settled()}};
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
    // Only now, since it may send a request.
    watch_.prefer(settings_.file_watcher);
  }

  void handle_notification(const Call& call) {
    const Json& params = call.params;
    if (call.method == "textDocument/didOpen") {
      const Json& item = params.at("textDocument");
      requests_.leave_text(uri_in(call));
      documents_.open(uri_in(call), item.at("text").get<std::string>(),
                      core::language_of_editor_id(item.value("languageId", "")));
    } else if (call.method == "textDocument/didChange") {
      change(uri_in(call), params.at("contentChanges"));
    } else if (call.method == "textDocument/didClose") {
      close(uri_in(call));
    } else if (call.method == "workspace/didChangeConfiguration") {
      // Clients send an empty one to say only that something has changed.
      if (!params.at("settings").empty()) reconfigure(params["settings"]);
      if (params["settings"].empty() || !params["settings"].contains("slang")) ask_for_settings();
    } else if (call.method == "initialized") {
      ask_for_settings();
    } else if (call.method == "workspace/didChangeWorkspaceFolders") {
      client_.change_folders(params.at("event"));
      apply_settings();
      watch_.apply_preference();
    } else if (call.method == "workspace/didChangeWatchedFiles") {
      watch_.on_client_events(params);
    } else if (call.method == "$/cancelRequest") {
      requests_.cancel(params.at("id"));
      twins_.cancel(params.at("id"));
    } else {
      handle_host_notification(call);
    }
  }

  void handle_host_notification(const Call& call) {
    HostWatch& hosts = documents_.hosts();
    if (call.method == "shadelens/didOpenHost") {
      const core::Path path = documents_.path_of(uri_in(call));
      hosts.set_text(uri_in(call), path, call.params.at("textDocument").at("text").get<std::string>());
      // An editor may have dropped them with the file's last buffer.
      diagnostics_.publish(path);
    } else if (call.method == "shadelens/didChangeHost") {
      const HostFiles::Open* open = hosts.files().under(uri_in(call));
      if (open == nullptr)
        throw std::invalid_argument{uri_in(call) + " is not open: send shadelens/didOpenHost first"};
      const core::Path path = open->text->path();
      hosts.set_text(uri_in(call), path,
                     edited(uri_in(call), open->text->text(), call.params.at("contentChanges")));
    } else if (call.method == "shadelens/didCloseHost") {
      twins_.leave_text(uri_in(call));
      hosts.close(uri_in(call));
    }
  }

  std::string edited(const std::string& uri, const std::string& before, const Json& changes) {
    std::string text = before;
    for (const Json& each : changes) text = protocol::apply_change(std::move(text), each, client_.encoding);
    if (text != before) twins_.leave_text(uri);
    return text;
  }

  void close(const std::string& uri) {
    const core::Path path = documents_.path_of(uri);
    requests_.leave_text(uri);
    twins_.leave_text(uri);
    documents_.close(uri);
    diagnostics_.withdraw(path, uri);
    if (documents_.by_path().contains(path)) requests_.refresh_hints();
  }

  void change(const std::string& uri, const Json& changes) {
    const std::string* old_text = documents_.text_of(uri);
    if (old_text == nullptr) throw std::invalid_argument{uri + " is not open: send didOpen first"};
    std::string text = edited(uri, *old_text, changes);
    requests_.leave_text(uri);
    documents_.change(uri, std::move(text));
  }

  /// Asks for the Slang extension's settings too, which a client sends only to that extension's server.
  void ask_for_settings() {
    if (!client_.answers_configuration) return;
    const Json items = Json::array({{{"section", "shadelens"}}, {{"section", "slang"}}});
    connection_.request("workspace/configuration", {{"items", items}}, [this](const Json& sections) {
      if (!sections.is_array() || sections.size() != 2 || (sections[0].empty() && sections[1].empty())) return;
      const Json& before = sent_settings_.contains("shadelens") ? sent_settings_["shadelens"] : sent_settings_;
      reconfigure({{"shadelens", sections[0].empty() ? before : sections[0]}, {"slang", sections[1]}});
    });
  }

  void configure(const Json& json) {
    if (std::exchange(sent_settings_, json) != json) apply_settings();
  }

  void apply_settings() {
    const EditorSettings before = std::exchange(settings_, EditorSettings::from_json(sent_settings_, client_));
    for (const std::string& complaint : settings_.complaints) {
      if (!std::ranges::contains(before.complaints, complaint))
        show_warning(connection_, "In the editor's settings for shadelens, " + complaint);
    }
    documents_.configure(settings_.shaders);
    searches_.configure(settings_.shaders);
    closed_.configure(settings_.shaders);
    if (before.hints != settings_.hints && requests_.has_shown_hints()) requests_.refresh_hints();
  }

  void reconfigure(const Json& json) {
    configure(json);
    watch_.prefer(settings_.file_watcher);
  }

  void on_facts(const Document& document) {
    if (state_ != State::running) return;
    if (document.is_checked || document.has_early_verdict) diagnostics_.update(document);
    if (client_.wants_status) send_status(document);
    requests_.on_facts(document);
    twins_.answer_soon();
  }

  void on_closed_facts(const core::Path& path, std::span<const core::ShaderFacts> facts) {
    if (state_ != State::running) return;
    diagnostics_.update_closed(path, facts);
    twins_.answer_soon();
  }

  void send_status(const Document& document) {
    Json status = status_of(document, settings_);
    for (const std::string& uri : documents_.uris_of(document.path)) {
      status["uri"] = uri;
      if (!documents_.differs(uri)) connection_.notify("shadelens/status", status);
    }
  }

  protocol::EventLoop* loop_;
  protocol::Connection connection_;
  Client client_;
  State state_ = State::starting;
  Json sent_settings_;
  EditorSettings settings_;
  DiskWatch watch_;
  Documents documents_;
  DiagnosticsPublisher diagnostics_;
  Searches searches_;
  DocumentRequests requests_;
  ClosedShaders closed_;
  TwinRequests twins_;
};

}  // namespace

int run_language_server(std::chrono::duration<double> compile_timeout, std::optional<int> client_process) {
  const platform::Streams streams = platform::claim_standard_streams();
  protocol::EventLoop loop{streams.read, streams.write};
  return Session{loop, compile_timeout, client_process}.run();
}

}  // namespace server
