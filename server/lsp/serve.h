// The language server.
#pragma once

namespace filecheck {

/// Speaks LSP on standard input and output until the editor leaves, and returns the exit status.
int serve();

} // namespace filecheck
