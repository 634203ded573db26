// Where handlers are registered, and what they are given.
//
// A feature is one file in handlers/, listed in handlers/all.h. Its handlers are plain functions
// from a query to JSON. They run on a worker, with immutable snapshots, and fail by throwing.
#pragma once

#include "server/lsp/convert/places.h"
#include "server/lsp/state/workspace.h"

namespace filecheck::lsp {

/// A request about one version of an open test.
struct Query {
  const Json &params;
  const Snapshot &file;
  const Abilities &client;
  std::stop_token stop; ///< The request was cancelled, and the answer will be ignored.
  Places places;
  std::function<void(const std::string &)> tell; ///< Shows the user a message.
  const Json *resolving = nullptr; ///< The code action whose edit is asked for, if one is.

  const Document &document() const { return *file.document; }
  /// The request's `position` and `range`.
  Position position() const;
  Range range() const;

  /// Whether the editor asks for code actions by itself: as the cursor moves, or on a save.
  bool isAutomatic() const;
  /// Whether an action on the whole test takes more than milliseconds.
  bool isLarge() const;
  /// Whether `costlyAction` puts its work off: the test is large, and the client can ask later.
  bool defersEdits() const;
  /// Whether not even the titles of costly actions are worth working out.
  bool isGlance() const { return defersEdits() && isAutomatic(); }
};

/// Needs only the text, and so never waits for a match.
using DocumentHandler = std::function<Json(Query &)>;
/// Is called once the version has been matched.
using CheckedHandler = std::function<Json(Query &, const Checked &)>;
/// Answers in an output file, for the test that owns it. A `range` gives its start.
using OutputHandler = std::function<Json(Query &, const Checked &, size_t call, Position)>;
/// These are called on the main thread, and must be quick.
using RequestHandler = std::function<void(Workspace &, const Json &params, const Reply &)>;
using CommandHandler =
    std::function<void(Workspace &, OpenTest &, const Json &argument, const Reply &)>;
using NotificationHandler = std::function<void(Workspace &, const Json &params)>;

/// Hands a request about `test` to a worker.
void answer(Workspace &, OpenTest &test, const Json &params, const Reply &, DocumentHandler);
void answer(Workspace &, OpenTest &test, const Json &params, const Reply &, CheckedHandler);

/// The open test that the request's `textDocument` names, or null.
OpenTest *testOf(Workspace &workspace, const Json &params);

class Features {
public:
  explicit Features(const Abilities &client) : client(client) {}

  /// A request about a document that is not open is answered with null.
  void onDocument(const std::string &method, const DocumentHandler &handler);
  void onChecked(const std::string &method, const CheckedHandler &handler);
  void onOutput(const std::string &method, OutputHandler handler);
  void onRequest(const std::string &method, RequestHandler handler);
  /// A notification may have several handlers.
  void onNotification(const std::string &method, NotificationHandler handler);
  /// Its one argument is an object whose `uri` names an open test.
  void onCommand(const std::string &name, CommandHandler handler);
  /// `source` returns a list of `CodeAction`, to which the kind is added. It is asked only when the
  /// client wants that kind.
  void onCodeAction(const std::string &kind, CheckedHandler source);

  void request(Workspace &, const std::string &method, const Json &params, const Reply &) const;
  void notify(Workspace &, const std::string &method, const Json &params) const;

  const Abilities &client;
  /// The server's capabilities. Each feature adds its own.
  Json capabilities;

private:
  bool answerInOutput(Workspace &, const std::string &method, const Json &, const Reply &) const;
  void executeCommand(Workspace &, const Json &params, const Reply &) const;
  Json codeActions(Query &, const Checked &) const;
  void resolveAction(Workspace &, const Json &action, const Reply &) const;

  std::map<std::string, RequestHandler> requests_;
  std::map<std::string, OutputHandler> outputRequests_;
  std::multimap<std::string, NotificationHandler> notifications_;
  std::map<std::string, CommandHandler> commands_;
  std::vector<std::pair<std::string, CheckedHandler>> codeActionSources_;
};

/// Kinds form a tree: asking for `source` asks for `source.fixAll` too.
bool isWanted(const std::string &kind, const Json &only);

/// A `CodeAction` whose `edits` take long to find. Where that is put off, the action is offered on
/// trust, and its source is asked again, for the same title, once the user picks it. Otherwise it
/// is absent if there are no edits.
std::optional<Json> costlyAction(Query &query, std::string_view title,
                                 const std::function<std::vector<TextEdit>()> &edits);

/// A `Command` for the query's test. `argument` may have more fields.
Json command(const Query &query, std::string_view title, std::string_view name,
             Json argument = Json::object());

} // namespace filecheck::lsp
