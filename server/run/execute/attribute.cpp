#include "server/run/execute/attribute.h"

#include "core/script/spelled_calls.h"

#include <algorithm>

namespace filecheck {
namespace {

/// `split-file` may pad the start of a part, and writes line ends of its own.
struct PartText {
  size_t blankLines = 0;
  std::string rest;

  explicit PartText(std::string_view bytes) : rest(bytes) {
    std::erase(rest, '\r');
    blankLines = std::min(rest.find_first_not_of('\n'), rest.size());
    rest.erase(0, blankLines);
    rest.erase(rest.find_last_not_of('\n') + 1);
  }
};

} // namespace

std::optional<CapturedCall> asOwnCall(const CallRecord &record, const Test &test) {
  CapturedCall call{.words = record.words, .dialect = record.dialect, .real = record.real};
  call.negated = record.mode == CaptureMode::Fail || record.mode == CaptureMode::LiveNegated;
  call.decides = record.mode == CaptureMode::Pass || record.mode == CaptureMode::Fail;
  const Text &text = *test.text;
  if (record.checkFile == test.path || record.checkText == text.bytes())
    return call;
  for (const FilePart &part : test.script->parts) {
    if (!record.checkFile.ends_with('/' + part.name))
      continue;
    uint32_t begin = text.lineStart(part.first);
    PartText ours(text.bytes().substr(begin, text.lineStart(part.end) - begin)),
        theirs(record.checkText);
    if (ours.rest == theirs.rest) {
      call.part = part.name;
      call.leadingLines = theirs.blankLines > ours.blankLines;
      return call;
    }
  }
  return std::nullopt;
}

const SpelledCall *takeSpelledCall(const CallRecord &record,
                                   std::vector<const SpelledCall *> &unpaired) {
  auto likeness = [&](const SpelledCall *spelled) {
    int score = 0;
    for (const Argument &argument : spelled->call.arguments)
      if (argument.text.find("%t") == std::string::npos)
        score += std::ranges::count(record.words, argument.text) > 0 ? 1 : -1;
    return score;
  };
  auto best = std::ranges::max_element(unpaired, {}, likeness);
  if (best == unpaired.end())
    return nullptr;
  const SpelledCall *taken = *best;
  unpaired.erase(best);
  return taken;
}

} // namespace filecheck
