#include "server/lsp/state/script_guard.h"

#include "server/run/settings/trust.h"
#include "server/run/test/consent.h"

#include <utility>

namespace filecheck::lsp {

std::optional<std::string> untrustedPart(const Test &test) {
  std::vector<std::string> paths{test.path};
  if (test.settings->fileShapesRuns)
    paths.push_back(test.settings->file);
  for (const RunFile &runFile : test.runFiles)
    if (runFile.text)
      paths.push_back(runFile.path);
  for (std::string &path : paths)
    if (!isTrusted(path, *test.settings))
      return std::move(path);
  return std::nullopt;
}

Blocker blockerOf(const Test &test) {
  if (!test.runnable() || mayRun(test))
    return Blocker::None;
  return untrustedPart(test) ? Blocker::Untrusted : Blocker::ScriptEdited;
}

void ScriptGuard::opened(const Test &test, const std::shared_ptr<const Text> &saved) {
  // Not even the script on disk is approved: it may be a later edit, auto-saved meanwhile.
  if (saved != test.text && editTest(test, saved).identity != test.identity)
    holdAll(test);
}

void ScriptGuard::holdAll(const Test &test) {
  hold({.path = test.path, .runFiles = test.runFiles});
}

void ScriptGuard::edited(const Test &before, const Test &after) {
  if (after.identity != before.identity)
    hold(before);
}

// The `commands` setting holds RUN lines by another name, in a file that may be auto-saved.
void ScriptGuard::reconfigured(const Test &before, const Test &after) {
  if (after.settings->commands != before.settings->commands)
    edited(before, after);
}

void ScriptGuard::willSave(const Test &test, bool manual) {
  savingByHand_ = manual ? std::optional(test.identity) : std::nullopt;
  // Another editor may have lifted the hold since, by saving its own version.
  if (!manual && approved_)
    holdScript(*approved_);
}

bool ScriptGuard::didSave(const Test &test) {
  // A formatter may have changed the script between the two halves of the save.
  bool manual = std::exchange(savingByHand_, std::nullopt) == test.identity;
  if (manual)
    approve(test);
  return manual;
}

void ScriptGuard::approve(const Test &test) {
  approved_.reset();
  releaseScript(test);
}

Blocker ScriptGuard::blocker(const Test &test) const {
  Blocker blocker = blockerOf(test);
  bool isEdited = test.runnable() && approved_ && approved_->identity != test.identity;
  return blocker == Blocker::None && isEdited && isReleased(test) ? Blocker::ScriptEdited : blocker;
}

void ScriptGuard::hold(const Test &approved) {
  if (!approved_)
    approved_ = approved;
  holdScript(*approved_);
  holdScript(approved); // It may be the one that an older note, of the script lines alone, allows.
}

} // namespace filecheck::lsp
