// The calls take turns. Each mends the text that the one before left, and may not break a line for
// another. At the end the sum of their edits has to stand up in all of them.
#include "core/analysis/repair/repair.h"

#include "core/analysis/repair/call_mender.h"
#include "core/analysis/repair/vetting.h"
#include "core/match/trace.h"

#include <algorithm>

namespace filecheck {
namespace {

using namespace mending;

using Objection = Trial::Objection;

/// A call's second turn sees what its own edits, and the other calls', did to the matches.
constexpr int maxRounds = 3;

class Repairer {
public:
  Repairer(const Analysis &analysis, const RepairOptions &options)
      : original_(analysis), options_(options), current_(analysis),
        revision_(analysis.document->sharedText()) {}

  std::vector<TextEdit> run() {
    for (int round = 0, progress = 1; round < maxRounds && progress; ++round) {
      progress = 0;
      for (size_t call = 0; call < current_.results.size(); ++call)
        progress |= needsMending(call) && takeTurn(call);
    }
    if (options_.stop.stop_requested())
      return {};
    return vet(
               original_, revision_.edits(), [](const Objection &) { return true; }, options_.stop)
        .edits;
  }

private:
  bool needsMending(size_t call) const {
    const CallResult &result = current_.results[call];
    return (options_.calls.empty() || options_.calls[call]) && result.status == 1 &&
           result.recovered && result.recovered->complete && !result.input.stale &&
           !current_.document->calls()[call].negated && !options_.stop.stop_requested();
  }

  bool takeTurn(size_t call) {
    Span lines = options_.lines;
    if (lines.end != UINT32_MAX)
      lines.end += current_.document->text().lineCount() - original_.document->text().lineCount();
    // A call that was failing there anyway has its own turn to come.
    auto counts = [&](const Objection &objection) {
      return objection.call == call || objection.kind == Objection::Kind::Broken;
    };
    return adopt(
        vet(current_, mendCall(current_, call, lines, options_.stop), counts, options_.stop));
  }

  bool adopt(Vetted vetted) {
    if (!vetted.after)
      return false;
    current_ = std::move(*vetted.after);
    revision_.advance(vetted.edits, current_.document->sharedText());
    return true;
  }

  const Analysis &original_;
  const RepairOptions &options_;
  Analysis current_;
  Revision revision_;
};

} // namespace

std::vector<TextEdit> repair(const Analysis &analysis, const RepairOptions &options) {
  return Repairer(analysis, options).run();
}

} // namespace filecheck
