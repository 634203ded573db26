#include "server/run/test/copies.h"

#include "core/features/lints/copies.h"
#include "core/script/spelled_calls.h"
#include "core/text/edit_distance.h"
#include "server/run/system/files.h"
#include "server/run/test/run_files.h"

namespace filecheck {
namespace {

constexpr size_t maxCopiesRead = 8;

std::set<std::string_view> prefixesOf(const SpelledCalls &spelled) {
  std::set<std::string_view> prefixes;
  for (const SpelledCall &call : spelled.calls)
    for (const FlagValue &prefix : call.call.flags().prefixes)
      prefixes.insert(prefix.text);
  return prefixes;
}

/// The names in its folder that are most like that of the file.
std::vector<std::string> namesLike(const std::string &path) {
  std::string_view own = baseName(path);
  auto limit = static_cast<uint32_t>(own.size() / 3);
  std::multimap<uint32_t, std::string> byDistance;
  for (std::string &name : listFolder(folderOf(path)))
    if (uint32_t distance = editDistance(own, name, limit); distance <= limit && name != own)
      byDistance.emplace(distance, std::move(name));
  std::vector<std::string> names;
  for (auto &[distance, name] : byDistance)
    if (names.size() < maxCopiesRead)
      names.push_back(std::move(name));
  return names;
}

} // namespace

TestSetup::Copies findCopies(const Test &test, std::vector<Stamp> &sources) {
  TestSetup::Copies copies;
  lints::PrefixedText own{*test.text, prefixesOf(*test.runFiles.front().calls)};
  if (test.path.empty() || !own.mayBeCopy())
    return copies;
  for (const std::string &name : namesLike(test.path)) {
    Stamp stamp = stampOf(resolvePath(folderOf(test.path), name));
    std::optional<std::string> bytes = tryReadFile(stamp.name, 2 * test.text->bytes().size());
    if (!bytes || isBackup(name))
      continue;
    auto text = std::make_shared<Text>(std::move(*bytes));
    auto script = std::make_shared<Script>(parseScript(*text, test.settings->hasEarlyLit()));
    SpelledCalls calls =
        spelledCallsOf(test, {stamp.name, script, nullptr, text}, test.settings->substitutions);
    std::vector<std::string> prefixes = own.prefixesLeftTo({*text, prefixesOf(calls)});
    if (!prefixes.empty())
      sources.push_back(std::move(stamp));
    for (std::string &prefix : prefixes)
      copies.emplace(std::move(prefix), name);
  }
  return copies;
}

} // namespace filecheck
