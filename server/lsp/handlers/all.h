// The list of features. Each has a file of its name in this folder.
#pragma once

#include "server/lsp/handlers/features.h"

namespace filecheck::lsp {

void addSynchronization(Features &features);
void addConfiguration(Features &features);
void addNavigation(Features &features);
void addHover(Features &features);
void addRename(Features &features);
void addRunCommands(Features &features);
void addReview(Features &features);
void addCodeLens(Features &features);
void addQuickFixes(Features &features);
void addFixAll(Features &features);
void addUpdateScript(Features &features);
void addOutputLinks(Features &features);
void addCopyCommand(Features &features);
void addOutputView(Features &features);
void addCompletion(Features &features);
void addGeneration(Features &features);
void addInlayHints(Features &features);
void addOutline(Features &features);
void addSemanticTokens(Features &features);
void addSuites(Features &features);

inline void addAllFeatures(Features &features) {
  addSynchronization(features);
  addConfiguration(features);
  addNavigation(features);
  addHover(features);
  addRename(features);
  addRunCommands(features);
  addReview(features);
  addCodeLens(features);
  addQuickFixes(features);
  addFixAll(features);
  addUpdateScript(features);
  addOutputLinks(features);
  addCopyCommand(features);
  addOutputView(features);
  addCompletion(features);
  addGeneration(features);
  addInlayHints(features);
  addOutline(features);
  addSemanticTokens(features);
  addSuites(features);
}

} // namespace filecheck::lsp
