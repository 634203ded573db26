// Diagnostics as the protocol spells them.
#pragma once

#include "server/lsp/convert/places.h"

namespace filecheck::lsp {

inline constexpr size_t maxPublishedDiagnostics = 2000;

Json toJson(const Diagnostic &diagnostic, Places &places, const Abilities &client);

/// The parameters of `publishDiagnostics`. Past the limit, the least severe are left out.
Json publication(const Snapshot &file, std::span<const Diagnostic> diagnostics,
                 const Abilities &client);

} // namespace filecheck::lsp
