#include "server/lsp/state/script_guard.h"

#include "server/run/consent.h"
#include "server/run/trust.h"

#include <utility>

namespace filecheck {

void ScriptGuard::opened(const Test &test, const std::shared_ptr<const Text> &saved,
                         const Settings &client) {
  if (saved->bytes() != test.text->bytes() &&
      parseScript(*saved).identity() != test.script->identity())
    hold(openTest(test.path, saved, client));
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
  if (!test.path.empty())
    releaseScript(test);
}

Block ScriptGuard::blockOf(const Test &test) {
  if (!test.runnable())
    return Block::None;
  if (!isTrusted(test.path, *test.settings))
    return Block::Untrusted;
  return isHeld(test) ? Block::ScriptEdited : Block::None;
}

void ScriptGuard::hold(const Test &approved) {
  if (approved.path.empty())
    return;
  if (!approved_)
    approved_ = approved;
  holdScript(*approved_);
}

} // namespace filecheck
