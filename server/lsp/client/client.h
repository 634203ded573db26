// The editor at the other end: what it can do, and what the server may ask of it.
#pragma once

#include "server/lsp/rpc/connection.h"

#include <set>

namespace filecheck::lsp {

/// The `capabilities` of the `initialize` request. Safe to copy to any thread.
class Abilities {
public:
  Abilities() = default;
  explicit Abilities(const Json &capabilities);

  /// `path` is such as `window/showDocument/support`. Null if the client did not say.
  const Json &at(std::string_view path) const;
  /// Whether there is `true` or an object at `path`.
  bool has(std::string_view path) const;
  /// Whether the `valueSet` under `path` holds `value`.
  bool knows(std::string_view path, int value) const;

private:
  std::shared_ptr<const Json> json_;
};

enum class MessageType { Error = 1, Warning, Info };

/// Used on the main thread only.
class Client {
public:
  explicit Client(Connection &connection) : connection(connection) {}

  void showOnce(MessageType type, const std::string &message);
  void show(MessageType type, const std::string &message);
  /// Calls `onConsent` if the user picks `consent`. A client that cannot ask shows `advice`.
  void ask(const std::string &question, const std::string &consent, const std::string &advice,
           Task onConsent);
  /// Has the client ask again for code lenses and the like, which it otherwise does on edits only.
  void refreshViews();

  Connection &connection;
  Abilities abilities;

private:
  std::set<std::string> shown_;
};

} // namespace filecheck::lsp
