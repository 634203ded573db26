#include "server/lsp/state/loading.h"

#include "server/run/result/join.h"
#include "server/run/system/log.h"
#include "server/run/test/consent.h"
#include "server/run/test/run_files.h"

namespace filecheck::lsp {

Loaded loadTest(const Test &alone, const Document *previous, Runner *runner) {
  RunFileFinder finder;
  Loaded loaded{withRunFiles(alone, finder)};
  auto parse = [&](const Document *similar) {
    return std::make_shared<const Document>(alone.text, joinCalls(loaded.test, loaded.cached).calls,
                                            similar);
  };
  loaded.document = parse(previous);
  if (!runner || !mayRun(loaded.test))
    return loaded;
  loaded.cached = runner->cached(loaded.test, loaded.document.get());
  if (loaded.cached) {
    loaded.fresh = loaded.cached->fresh();
    loaded.document = parse(loaded.document.get());
  }
  logLine(LogLevel::Verbose, "{}: cache {}", alone.path,
          loaded.fresh    ? "hit"
          : loaded.cached ? "hit, but outdated"
                          : "miss");
  return loaded;
}

} // namespace filecheck::lsp
