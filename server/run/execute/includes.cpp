#include "server/run/execute/includes.h"

#include "core/script/paths.h"
#include "core/text/characters.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"
#include "server/run/system/replace.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace filecheck {
namespace {

/// Each costs a `stat` whenever freshness is polled.
constexpr size_t maxIncludes = 2000;

/// Calls `visit(before, rest)` with the character before each `keyword` and the rest of its line.
void forEachUse(std::string_view text, std::string_view keyword, const auto &visit) {
  std::string_view rest = text;
  while (const void *hit = ::memmem(rest.data(), rest.size(), keyword.data(), keyword.size())) {
    const char *start = static_cast<const char *>(hit);
    rest.remove_prefix(start - rest.data() + keyword.size());
    std::string_view line = rest.substr(0, 512);
    std::string_view before = trim(text.substr(0, start - text.data()));
    visit(before.empty() ? ' ' : before.back(), trim(line.substr(0, line.find('\n'))));
  }
}

/// The name in `"name"` or `<name>` at the start of `text`, or nothing.
std::string_view delimitedName(std::string_view text) {
  size_t end = text.find_first_of("\">", 1);
  bool opens = text.starts_with('"') || text.starts_with('<');
  return opens && end != text.npos ? text.substr(1, end - 1) : "";
}

std::string_view firstWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, isWordCharacter) - text.begin());
}

} // namespace

bool namesIncludeFolder(std::string_view flag) {
  for (const char *known : {"-I", "-F", "-iquote", "-idirafter", "-iframework",
                            "--include-directory", "--include-directory="})
    if (flag == known)
      return true;
  return flag.starts_with('-') && flag.ends_with("-isystem");
}

void IncludeFinder::addFolder(std::string folder) {
  if (std::ranges::count(folders_, folder) == 0)
    folders_.push_back(std::move(folder));
}

void IncludeFinder::addMacroValue(std::string_view value) {
  if (std::string_view name = delimitedName(value); !name.empty())
    macroValues_.emplace(name);
}

void IncludeFinder::addText(const std::string &path, std::string_view text) {
  seen_.insert(path);
  std::string folder = folderOf(path);
  // C's and Objective-C's, an assembler's, TableGen's, and a module map's.
  for (std::string_view keyword :
       {"include", "include_next", "has_include(", "import", "incbin", "embed", "header"}) {
    forEachUse(text, keyword, [&](char before, std::string_view rest) {
      if (std::string_view name = delimitedName(rest); !name.empty())
        pending_.push_back({folder, std::string(name)});
      else if (before == '#' && !firstWord(rest).empty())
        computers_.insert(folder);
      else if (before == '@' && keyword == "import")
        for (const char *map :
             {"module.modulemap", "{}/module.modulemap", "{}.framework/Modules/module.modulemap"})
          pending_.push_back({folder, replaced(map, "{}", firstWord(rest))});
    });
  }
  forEachUse(text, "define", [&](char before, std::string_view rest) {
    if (before == '#')
      addMacroValue(trim(rest.substr(firstWord(rest).size())));
  });
}

void IncludeFinder::addFile(const std::string &path) {
  if (!seen_.contains(path))
    addText(path, tryReadFile(path, limits::megabyte).value_or(""));
}

std::set<std::string> IncludeFinder::find() {
  std::set<std::string> places;
  auto look = [&](const Include &include) {
    for (size_t at = 0; at <= folders_.size() && places.size() < maxIncludes; ++at) {
      std::string path = resolvePath(at == 0 ? include.folder : folders_[at - 1], include.name);
      if (places.insert(path).second && isFile(path))
        addFile(path);
    }
  };
  do {
    for (const Include &include : std::exchange(pending_, {}))
      look(include);
    for (const std::string &folder : std::set(computers_))
      for (const std::string &name : std::set(macroValues_))
        look({folder, name});
  } while (!pending_.empty());
  return places;
}

} // namespace filecheck
