#include "server/run/execute/stand_ins.h"

#include "core/script/spelled_calls.h"
#include "core/text/characters.h"
#include "server/run/execute/real_filecheck.h"
#include "server/run/system/hash.h"
#include "server/run/system/platform.h"

#include <cerrno>
#include <fmt/format.h>
#include <unistd.h>

namespace filecheck {
namespace {

constexpr size_t maxWrapperSize = 16 << 10;

std::optional<std::string> readScript(const std::string &path) {
  auto text = tryReadFile(path, maxWrapperSize);
  return text && text->starts_with("#!") ? text : std::nullopt;
}

bool isPathCharacter(char c) { return isShellSafe(c) && c != '=' && c != ':' && c != ','; }

/// Calls `visit(begin, end)` for each name or path in `text` that is FileCheck's, from the right.
void forEachFileCheck(const std::string &text, const auto &visit) {
  for (size_t at = text.size(); at > 0 && (at = text.rfind("FileCheck", at - 1)) != text.npos;) {
    size_t end = at;
    while (end < text.size() && isPathCharacter(text[end]))
      ++end;
    while (at > 0 && isPathCharacter(text[at - 1]))
      --at;
    if (isFileCheck(std::string_view(text).substr(at, end - at)))
      visit(at, end);
  }
}

/// A script that names no FileCheck is not a wrapper of one, though it may be one, as Python's is.
bool isWrapper(const std::optional<std::string> &script) {
  bool names = false;
  forEachFileCheck(script.value_or(""), [&](size_t, size_t) { names = true; });
  return names;
}

} // namespace

StandIns::StandIns(const std::string &scratchFolder, std::string searchPath, VersionOf versionOf)
    : folder_(scratchFolder + "/bin"), searchPath_(std::move(searchPath)),
      versionOf_(std::move(versionOf)) {
  standIn("FileCheck");
}

std::string StandIns::realProgram(const std::string &program) const {
  std::string path = program.starts_with('/') ? findProgram(program, searchPath_) : "";
  if (path.empty())
    path = findProgram(baseName(program), searchPath_);
  return isWrapper(readScript(path)) ? "" : path;
}

std::string StandIns::standIn(const std::string &program) {
  std::string name(baseName(program)), real = realProgram(program);
  std::string folder = real == realProgram(name)
                           ? searchFolder()
                           : fmt::format("{}/{}", folder_, Hasher().add(real).hex());
  std::string link = fmt::format("{}/{}", folder, name);
  if (exists(link))
    return link;
  makeFolders(folder);
  RealFileCheck::identify(real, name, real.empty() || !versionOf_ ? "" : versionOf_(real))
      .noteBeside(link);
  if (::symlink(ownProgram().c_str(), link.c_str()) != 0 && errno != EEXIST)
    throwSystemError("make the link", link);
  return link;
}

bool StandIns::isScript(const std::string &program) const {
  return readScript(findProgram(program, searchPath_)).has_value();
}

std::optional<std::string> StandIns::forProgram(const std::string &program) {
  std::scoped_lock lock(mutex_);
  auto [entry, isNew] = programs_.try_emplace(program);
  if (!isNew)
    return entry->second;
  std::string path = findProgram(program, searchPath_);
  std::optional<std::string> script = readScript(path);
  if (!script || !isWrapper(script))
    return entry->second = isFileCheck(program) ? std::optional(standIn(program)) : std::nullopt;

  if (std::string text = within(*script); text != *script) {
    std::string folder = fmt::format("{}/{}", folder_, programs_.size());
    makeFolders(folder);
    entry->second = fmt::format("{}/{}", folder, baseName(path));
    // A file that was open for writing while another thread spawned may refuse to run.
    std::scoped_lock noSpawns(spawnMutex());
    writeFile(*entry->second, text, 0700);
  } else if (isFileCheck(program)) {
    entry->second = path; // A search of PATH would skip the wrapper.
  }
  return entry->second;
}

std::string StandIns::within(std::string text) {
  std::scoped_lock lock(mutex_);
  forEachFileCheck(text, [&](size_t begin, size_t end) {
    std::string name = text.substr(begin, end - begin);
    // After `$dir` or a closing bracket, it is only the end of a path.
    bool whole = begin == 0 || std::string_view(")}").find(text[begin - 1]) == text.npos;
    if (whole && name.starts_with('/') && name.rfind('/') > 0 && !isFolder(name))
      text.replace(begin, end - begin, forProgram(name).value_or(name));
    else if (name.find('/') == name.npos)
      standIn(name);
  });
  return text;
}

} // namespace filecheck
