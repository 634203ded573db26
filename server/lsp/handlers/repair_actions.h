// What the code actions that repair checks share: they say when they change a claim.
#pragma once

#include "core/edit/classify.h"
#include "server/lsp/handlers/features.h"

namespace filecheck::lsp {

/// `title`, and a warning if any of the changes is of the class `changed`.
std::string honestTitle(std::string_view title, std::span<const ClassifiedChange> changes);

/// A `WorkspaceEdit`. Where the client can, the user has to confirm its `changed` edits by cause.
Json previewedEdit(Places &places, const Snapshot &file, const Abilities &client,
                   const ClassifiedEdits &edits);

/// A `costlyAction` with both of the above.
std::optional<Json> repairAction(Query &query, const Checked &checked, std::string_view title,
                                 const std::function<std::vector<TextEdit>()> &edits);

/// The action that runs a generated test's update script, if that is in the checkout.
std::optional<Json> updateScriptAction(const Query &query);

} // namespace filecheck::lsp
