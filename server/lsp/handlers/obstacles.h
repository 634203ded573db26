// Why the user cannot have what they asked for, and what they can do about it.
#pragma once

#include "server/lsp/handlers/features.h"

namespace filecheck::lsp {

/// For a test that has no output to show, or none for `call`.
std::string whyNoOutput(const Snapshot &file, const Checked &checked, std::optional<size_t> call);

/// For a test that got no repair.
std::string whyNoRepair(const Snapshot &file, const Checked &checked);

/// For lines of an output that no checks were written for.
std::string whyNoChecks(const Snapshot &file, const Checked &checked, size_t call);

/// Whether the user asked for code actions of this one kind, and so awaits an answer.
bool asksOnlyFor(const Query &query, std::string_view kind);

/// The code actions that tell the `reason`: a disabled one, or for a client without those a
/// message.
Json refusal(Query &query, std::string_view title, const std::string &reason);

} // namespace filecheck::lsp
