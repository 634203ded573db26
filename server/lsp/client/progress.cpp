#include "server/lsp/client/progress.h"

#include "server/lsp/encoding/unicode.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace filecheck::lsp {

struct Progress::State {
  Connection &connection;
  std::string token;
  bool begun = false; ///< The token may be used only once the client has accepted it.
  bool ended = false;

  void send(const Json &value) const {
    if (begun)
      connection.notify("$/progress", {{"token", token}, {"value", value}});
  }
};

Progress::Progress(Client &client, const std::string &subject) {
  static uint64_t count = 0;
  state_ =
      std::make_shared<State>(State{client.connection, fmt::format("filecheck-run-{}", ++count)});
  if (!client.abilities.has("window/workDoneProgress"))
    return;
  auto begin = [state = state_, subject](const Json &, bool failed) {
    state->begun = !failed;
    state->send({{"kind", "begin"},
                 {"title", "FileCheck"},
                 {"message", displayable(subject)},
                 {"cancellable", true},
                 {"percentage", 0}});
    if (state->ended)
      state->send({{"kind", "end"}});
  };
  client.connection.request("window/workDoneProgress/create", {{"token", token()}}, begin);
}

Progress::~Progress() {
  state_->ended = true;
  state_->send({{"kind", "end"}});
}

void Progress::report(size_t done, size_t total) {
  state_->send({{"kind", "report"}, {"percentage", 100 * done / std::max<size_t>(total, 1)}});
}

const std::string &Progress::token() const { return state_->token; }

} // namespace filecheck::lsp
