#include "editors/lsp/server.h"

#include "analyzer/source/encoding.h"
#include "editors/lsp/actions.h"
#include "editors/lsp/answers.h"
#include "editors/lsp/uri.h"

#include <csignal>

namespace kernlint::lsp {
namespace {

enum class MessageType : std::uint8_t { Error = 1, Warning };

constexpr auto client_check_period = std::chrono::seconds(1);

bool is_alive(pid_t process) { return kill(process, 0) == 0 || errno != ESRCH; }

json::Value server_capabilities(Encoding encoding) {
  constexpr int incremental = 2;
  const json::Value cells = json::Array{json::Object{{"language", "python"}}};
  return json::Object{
      {"positionEncoding", std::string(name_of(encoding))},
      {"textDocumentSync",
       json::Object{{"openClose", true}, {"change", incremental}, {"save", true}}},
      {"notebookDocumentSync",
       json::Object{
           {"notebookSelector", json::Array{json::Object{{"notebook", "*"}, {"cells", cells}}}}}},
      {"diagnosticProvider", json::Object{{"identifier", "kernlint"},
                                          {"interFileDependencies", true},
                                          {"workspaceDiagnostics", false}}},
      {"hoverProvider", true},
      {"inlayHintProvider", true},
      {"codeActionProvider", json::Object{{"codeActionKinds", json::Array{quick_fix, fix_all}}}},
      {"workspace",
       json::Object{{"workspaceFolders",
                     json::Object{{"supported", true}, {"changeNotifications", true}}}}}};
}

json::Value watcher_registration() {
  json::Array watchers;
  for (const char* pattern :
       {"**/*.{py,ipynb,cu,cuh,cpp,cc,cxx,C,h,hpp,hh,hxx,inl,ipp,tpp,tcc,txx,icc,inc}",
        "**/.kernlint.yaml", "**/pyproject.toml", "**/compile_commands.json"})
    watchers.push_back(json::Object{{"globPattern", pattern}});
  return json::Object{{"registrations",
                       json::Array{json::Object{
                           {"id", "files"},
                           {"method", "workspace/didChangeWatchedFiles"},
                           {"registerOptions", json::Object{{"watchers", std::move(watchers)}}}}}}};
}

std::vector<std::string> paths_of(const Field& folders) {
  std::vector<std::string> paths;
  for (const Field& folder : folders.items()) {
    if (std::optional<std::string> path = path_of(folder["uri"].string()))
      paths.push_back(std::move(*path));
  }
  return paths;
}

class Server {
public:
  Server(Installation installation, Streams streams, const FileSystem& files)
      : version_(std::move(installation.version)), directory_(installation.request.directory),
        connection_(streams),
        scheduler_(documents_, settings_, files, std::move(installation.request),
                   [this] { connection_.wake(); }),
        answers_(connection_, documents_, scheduler_, capabilities_, settings_,
                 std::move(installation.pages_folder)) {}

  bool run() {
    while (true) {
      for (std::optional<json::Value> message; !has_exited_ && (message = connection_.receive());)
        handle(*message);
      if (has_exited_ || connection_.is_closed() || (client_ != 0 && !is_alive(client_)))
        break;
      for (const std::string& uri : scheduler_.collect())
        answers_.renew(*documents_.find(uri));
      const Clock::time_point next_answer = answers_.answer_ready();
      connection_.flush(Clock::now());
      connection_.wait(
          std::min({next_answer, scheduler_.start_jobs(), Clock::now() + client_check_period}));
    }
    scheduler_.cancel_all();
    connection_.flush(Clock::now() + client_check_period);
    return phase_ == Phase::ShutDown;
  }

private:
  enum class Phase : std::uint8_t { New, Running, ShutDown };

  void handle(const json::Value& message) {
    const json::Object* object = message.getAsObject();
    const json::Value* id = object ? object->get("id") : nullptr;
    const std::optional<llvm::StringRef> method =
        object ? object->getString("method") : std::nullopt;
    if (id && !object->get("method") && (object->get("result") || object->get("error")))
      return handle_response(*id, object->get("result"));
    const bool has_valid_id = id && (id->getAsInteger() || id->getAsString());
    if (!method || (id && !has_valid_id))
      return connection_.refuse(
          has_valid_id ? *id : nullptr, ErrorCode::InvalidRequest,
          "a message is an object with a `method`, and its `id` is an integer or a string");
    const auto fail = [&](ErrorCode code, const std::string& reason) {
      id ? connection_.refuse(*id, code, reason)
         : tell("window/logMessage", MessageType::Error, concat(method->str(), ": ", reason));
    };
    try {
      const Field parameters(object->get("params"), "params");
      id ? handle_request(*method, *id, parameters) : handle_notification(*method, parameters);
    } catch (const InvalidField& mistake) {
      fail(ErrorCode::InvalidParams, mistake.what());
    } catch (const std::exception& error) {
      fail(ErrorCode::InternalError, error.what());
    }
  }

  /// No other answer of the client matters.
  void handle_response(const json::Value& id, const json::Value* result) {
    const json::Array* sections = result ? result->getAsArray() : nullptr;
    if (id.getAsInteger() == settings_request_ && sections && !sections->empty())
      configure({&sections->front(), "kernlint"});
  }

  void handle_request(llvm::StringRef method, const json::Value& id, const Field& parameters) {
    if (phase_ == Phase::New && method == "initialize") {
      initialize(id, parameters);
    } else if (phase_ == Phase::New) {
      connection_.refuse(id, ErrorCode::ServerNotInitialized, "`initialize` comes first");
    } else if (phase_ == Phase::ShutDown || method == "initialize") {
      connection_.refuse(id, ErrorCode::InvalidRequest,
                         phase_ == Phase::ShutDown ? "the server has shut down"
                                                   : "the server is initialized already");
    } else if (method == "shutdown") {
      phase_ = Phase::ShutDown;
      scheduler_.cancel_all();
      answers_.cancel_all();
      connection_.reply(id, nullptr);
    } else if (std::optional<Query> query = Query::read(method, id, parameters)) {
      // A later edit may stand in the same input, and must not cost an answer that is at hand.
      answers_.ask(std::move(*query));
      answers_.answer_ready();
    } else {
      connection_.refuse(id, ErrorCode::MethodNotFound,
                         concat("there is no method `", method.str(), '`'));
    }
  }

  void handle_notification(llvm::StringRef method, const Field& parameters) {
    has_exited_ = method == "exit";
    if (phase_ != Phase::Running)
      return;
    if (method == "initialized")
      initialized();
    else if (method == "textDocument/didOpen")
      opened(documents_.open_text(parameters));
    else if (method == "notebookDocument/didOpen")
      opened(documents_.open_notebook(parameters));
    else if (method == "textDocument/didChange")
      edited(documents_.change_text(parameters));
    else if (method == "notebookDocument/didChange")
      edited(documents_.change_notebook(parameters));
    else if (method == "textDocument/didClose")
      close(parameters["textDocument"]["uri"].string());
    else if (method == "notebookDocument/didClose")
      close(parameters["notebookDocument"]["uri"].string());
    else if (method == "textDocument/didSave")
      scheduler_.recheck_all();
    else if (method == "workspace/didChangeWatchedFiles")
      files_changed(parameters["changes"]);
    else if (method == "workspace/didChangeWorkspaceFolders")
      folders_changed(parameters["event"]);
    else if (method == "workspace/didChangeConfiguration")
      parameters["settings"].has_keys() ? configure(parameters["settings"]) : ask_for_settings();
    else if (method == "$/cancelRequest" && parameters["id"])
      answers_.cancel(*parameters["id"].raw());
  }

  void initialize(const json::Value& id, const Field& parameters) {
    capabilities_ = Capabilities::read(parameters["capabilities"]);
    std::vector<std::string> folders = paths_of(parameters["workspaceFolders"]);
    if (const Field root = parameters["rootUri"]; folders.empty() && root && path_of(root.string()))
      folders = {*path_of(root.string())};
    // From inside a container, the client's process cannot be seen at all.
    const std::int64_t client = parameters["processId"] ? parameters["processId"].integer() : 0;
    if (client > 0 && client <= INT32_MAX && is_alive(static_cast<pid_t>(client)))
      client_ = static_cast<pid_t>(client);
    documents_.encoding = capabilities_.encoding;
    set_folders(std::move(folders));
    phase_ = Phase::Running;
    connection_.reply(
        id,
        json::Object{{"capabilities", server_capabilities(capabilities_.encoding)},
                     {"serverInfo", json::Object{{"name", "kernlint"}, {"version", version_}}}});
    read_settings(parameters["initializationOptions"]);
    initial_settings_ = settings_;
  }

  void initialized() {
    if (capabilities_.watches_files)
      connection_.request("client/registerCapability", watcher_registration());
    ask_for_settings();
  }

  void ask_for_settings() {
    if (capabilities_.tells_settings)
      settings_request_ = connection_.request(
          "workspace/configuration",
          json::Object{{"items", json::Array{json::Object{{"section", "kernlint"}}}}});
  }

  void tell(llvm::StringRef method, MessageType type, const std::string& message) {
    connection_.notify(
        method, json::Object{{"type", static_cast<int>(type)}, {"message", as_utf8(message)}});
  }

  void read_settings(const Field& given) {
    // Clients give the same settings in several ways.
    const std::vector<std::string> old = std::exchange(mistakes_, settings_.update(given));
    for (const std::string& mistake : mistakes_) {
      if (!llvm::is_contained(old, mistake))
        tell("window/showMessage", MessageType::Warning, "kernlint: " + mistake);
    }
  }

  void configure(const Field& given) {
    if (!given)
      return;
    const Settings old = std::exchange(settings_, initial_settings_);
    read_settings(given);
    if (settings_.inlay_hints != old.inlay_hints)
      answers_.refresh_hints();
    if (settings_.configuration != old.configuration)
      scheduler_.outdate_all();
  }

  void set_folders(std::vector<std::string> folders) {
    documents_.folder = folders.empty() ? directory_ : folders.front();
    scheduler_.folders = std::move(folders);
    scheduler_.outdate_all();
  }

  void folders_changed(const Field& event) {
    std::vector<std::string> folders = scheduler_.folders;
    for (const std::string& path : paths_of(event["removed"]))
      std::erase(folders, path);
    llvm::append_range(folders, paths_of(event["added"]));
    set_folders(std::move(folders));
  }

  void files_changed(const Field& changes) {
    for (const std::string& path : paths_of(changes))
      scheduler_.file_changed(path);
  }

  /// Where a finding between two files is shown depends on which of them are open.
  void renew_all() {
    for (const auto& entry : documents_.all())
      answers_.renew(entry.second);
  }

  void opened(const Document* document) {
    if (!document)
      return;
    scheduler_.opened(*document);
    answers_.edited(*document);
    renew_all();
  }

  void edited(const Document* document) {
    if (!document)
      return;
    scheduler_.edited(*document);
    answers_.edited(*document);
    answers_.forget_closed();
  }

  void close(const std::string& uri) {
    if (!documents_.all().contains(uri))
      return;
    scheduler_.closed(documents_.all().at(uri));
    documents_.close(uri);
    answers_.forget_closed();
    renew_all();
  }

  std::string version_;
  std::string directory_;
  Phase phase_ = Phase::New;
  bool has_exited_ = false;
  pid_t client_ = 0;
  Capabilities capabilities_;
  Settings initial_settings_;
  Settings settings_;
  std::int64_t settings_request_ = 0;
  std::vector<std::string> mistakes_;
  Connection connection_;
  Documents documents_;
  Scheduler scheduler_;
  Answers answers_;
};

} // namespace

bool serve(Installation installation, Streams streams, const FileSystem& files) {
  return Server(std::move(installation), streams, files).run();
}

} // namespace kernlint::lsp
