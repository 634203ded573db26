// Work-done progress for one run.
#pragma once

#include "server/lsp/client/client.h"

namespace filecheck::lsp {

/// Shown from construction to destruction, if the client can show it.
class Progress {
public:
  Progress(Client &client, const std::string &subject);
  Progress(const Progress &) = delete;
  ~Progress();

  void report(size_t done, size_t total);
  const std::string &token() const;

private:
  struct State;
  std::shared_ptr<State> state_;
};

} // namespace filecheck::lsp
