#include "server/run/test/suite_files.h"

#include "core/script/paths.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"

#include <map>
#include <mutex>

namespace filecheck {
namespace {

std::shared_ptr<const ConfigText> configTextOf(const Stamp &stamp) {
  static std::mutex mutex;
  static std::map<std::string, std::pair<uint64_t, std::shared_ptr<const ConfigText>>> known;
  std::scoped_lock lock(mutex);
  auto &[state, config] = known[stamp.name];
  if (state != stamp.state) {
    std::optional<std::string> source = tryReadFile(stamp.name, limits::settingsFile);
    auto fresh = std::make_shared<ConfigText>(source.value_or(""));
    fresh->hidesFeatures |= !source;
    config = std::move(fresh);
    state = stamp.state;
  }
  return config;
}

} // namespace

SuiteText readSuiteText(const std::string &path, const Settings &settings,
                        std::vector<Stamp> &sources) {
  SuiteText suite{.ownFeatures = settings.features};
  auto read = [&](const std::string &folder, const char *name, auto &configs) {
    if (Stamp stamp = stampOf(resolvePath(folder, name)); stamp.state != 0) {
      configs.push_back(configTextOf(stamp));
      sources.push_back(std::move(stamp));
    }
  };
  for (const std::string &folder : path.empty() ? std::vector<std::string>() : foldersAbove(path)) {
    for (const char *name : {"lit.local.cfg", "lit.local.cfg.py"})
      read(folder, name, suite.folders);
    for (const char *name : {"lit.cfg.py", "lit.cfg", "lit.site.cfg.py", "lit.site.cfg",
                             "lit.site.cfg.py.in", "lit.site.cfg.in"})
      read(folder, name, suite.roots);
    if (!suite.roots.empty())
      break;
  }
  return suite;
}

} // namespace filecheck
