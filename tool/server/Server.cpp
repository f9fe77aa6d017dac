#include "tool/server/Server.h"

#include "tool/server/Answers.h"
#include "tool/server/Documents.h"
#include "tool/server/Input.h"

namespace cuvet::server {
namespace {

namespace json = llvm::json;
namespace lsp = llvm::lsp;
using Reply = lsp::Callback<json::Value>;

/// What LLVM's `InitializeParams` leaves out.
struct Abilities {
  bool showsRelated = false;
  bool watchesFiles = false;
};

bool isSet(const json::Value &root, llvm::ArrayRef<llvm::StringRef> keys) {
  const json::Value *value = &root;
  for (const llvm::StringRef key : keys)
    value = value && value->getAsObject() ? value->getAsObject()->get(key) : nullptr;
  return value && value->getAsBoolean() == true;
}

bool fromJSON(const json::Value &value, Abilities &abilities, json::Path) {
  abilities = {
      isSet(value, {"capabilities", "textDocument", "publishDiagnostics", "relatedInformation"}),
      isSet(value, {"capabilities", "workspace", "didChangeWatchedFiles", "dynamicRegistration"})};
  return true;
}

class Server {
public:
  explicit Server(const Options &options)
      : documents(options),
        transport(std::make_unique<Input>(
                      [this] { documents.work([this](const Document &done) { publish(done); }); },
                      [this](llvm::Error error) { transport.reply(nullptr, std::move(error)); }),
                  llvm::outs()) {
    handler.method("initialize", this, &Server::initialize);
    handler.method("shutdown", this, &Server::shutDown);
    handler.method("textDocument/hover", this, &Server::hover);
    handler.method("textDocument/codeAction", this, &Server::offerActions);
    handler.notification("initialized", this, &Server::watchFiles);
    handler.notification("textDocument/didOpen", this, &Server::open);
    handler.notification("textDocument/didChange", this, &Server::change);
    handler.notification("textDocument/didClose", this, &Server::close);
    handler.notification("textDocument/didSave", this, &Server::renew);
    handler.notification("workspace/didChangeWatchedFiles", this, &Server::renew);
  }

  bool run() { return !llvm::errorToBool(transport.run(handler)) && state == State::ShutDown; }

private:
  enum class State : std::uint8_t { New, Running, ShutDown };

  /// Answers a request that comes at the wrong time.
  bool refuse(Reply &reply, State wanted = State::Running) const {
    if (state == wanted)
      return false;
    reply(state == State::New
              ? llvm::make_error<lsp::LSPError>("'initialize' comes first",
                                                lsp::ErrorCode::ServerNotInitialized)
              : llvm::make_error<lsp::LSPError>(
                    state == State::Running ? "the server has started" : "the server has shut down",
                    lsp::ErrorCode::InvalidRequest));
    return true;
  }

  void initialize(const Abilities &given, Reply reply) {
    if (refuse(reply, State::New))
      return;
    state = State::Running;
    abilities = given;
    // LLVM would apply an edit's range as if it counted bytes, so whole texts are asked for.
    json::Object sync{{"openClose", true},
                      {"change", static_cast<int>(lsp::TextDocumentSyncKind::Full)},
                      {"save", true}};
    json::Object actions{{"codeActionKinds", json::Array{lsp::CodeAction::kQuickFix}}};
    reply(json::Object{{"serverInfo", json::Object{{"name", "cuvet"}, {"version", CUVET_VERSION}}},
                       {"capabilities", json::Object{{"textDocumentSync", std::move(sync)},
                                                     {"hoverProvider", true},
                                                     {"codeActionProvider", std::move(actions)}}}});
  }

  void watchFiles(const lsp::NoParams &) {
    if (!std::exchange(abilities.watchesFiles, false))
      return;
    json::Array watchers;
    for (const char *pattern :
         {"**/.cuvet*", "**/compile_commands.json", "**/*.{cu,cuh,h,hpp,c,cc,cpp}"})
      watchers.push_back(json::Object{{"globPattern", pattern}});
    json::Object watch{{"id", "files"},
                       {"method", "workspace/didChangeWatchedFiles"},
                       {"registerOptions", json::Object{{"watchers", std::move(watchers)}}}};
    handler.outgoingRequest<json::Value, lsp::NoParams>(
        "client/registerCapability", [](const json::Value &, llvm::Expected<lsp::NoParams> answer) {
          if (!answer)
            lsp::Logger::error("no file is watched: {0}", llvm::toString(answer.takeError()));
        })(json::Object{{"registrations", json::Array{std::move(watch)}}}, 1);
  }

  void shutDown(const lsp::NoParams &, Reply reply) {
    if (refuse(reply))
      return;
    state = State::ShutDown;
    documents.closeAll();
    reply(nullptr);
  }

  void open(const lsp::DidOpenTextDocumentParams &params) {
    const lsp::TextDocumentItem &item = params.textDocument;
    if (state == State::Running)
      documents.set({item.uri, item.version, item.text});
  }

  void change(const lsp::DidChangeTextDocumentParams &params) {
    const auto &[uri, version] = params.textDocument;
    if (!documents.find(uri) || params.contentChanges.empty())
      return;
    if (params.contentChanges.back().range)
      return lsp::Logger::error("a change of '{0}' is not its whole text", uri.file());
    documents.set({uri, version, params.contentChanges.back().text});
  }

  void close(const lsp::DidCloseTextDocumentParams &params) {
    const lsp::URIForFile &uri = params.textDocument.uri;
    if (!documents.find(uri))
      return;
    documents.close(uri);
    transport.notify("textDocument/publishDiagnostics",
                     json::Object{{"uri", uri}, {"diagnostics", json::Array()}});
  }

  void renew(const lsp::NoParams &) { documents.renew(); }

  /// Nothing waits for an analysis, since an editor would hold back its other servers' answers too.
  [[nodiscard]] std::optional<Answers> answersFor(const lsp::URIForFile &uri) const {
    const Document *document = documents.find(uri);
    if (!document || !document->analysis)
      return std::nullopt;
    return std::optional<Answers>(std::in_place, document->uri, *document->analysis,
                                  documents.buffers(), abilities.showsRelated);
  }

  void publish(const Document &document) {
    if (auto answers = answersFor(document.uri))
      transport.notify("textDocument/publishDiagnostics",
                       json::Object{{"uri", document.uri},
                                    {"version", document.version},
                                    {"diagnostics", answers->diagnostics()}});
  }

  void hover(const lsp::TextDocumentPositionParams &params, Reply reply) {
    if (refuse(reply))
      return;
    auto answers = answersFor(params.textDocument.uri);
    reply(answers ? json::Value(answers->hover(params.position)) : nullptr);
  }

  void offerActions(const lsp::CodeActionParams &params, Reply reply) {
    if (refuse(reply))
      return;
    const std::vector<std::string> &kinds = params.context.only;
    auto answers = answersFor(params.textDocument.uri);
    const bool isWanted = kinds.empty() || llvm::is_contained(kinds, lsp::CodeAction::kQuickFix);
    reply(answers && isWanted ? answers->actions(params.range) : json::Array());
  }

  State state = State::New;
  Abilities abilities;
  Documents documents;
  lsp::JSONTransport transport;
  lsp::MessageHandler handler{transport};
};

} // namespace

bool serve(const Options &options) { return Server(options).run(); }

} // namespace cuvet::server
