#include "server/run/settings/trust.h"

#include "core/script/paths.h"
#include "core/text/text.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace filecheck {
namespace {

constexpr std::string_view recordHeader = "# filecheck-lsp trusted folders, version 1";

/// Absent if the record is in a form that this version does not know.
std::optional<std::vector<std::string>> readRecord() {
  std::vector<std::string> folders;
  if (!exists(trustRecordPath()))
    return folders;
  Text record(tryReadFile(trustRecordPath(), limits::settingsFile).value_or(""));
  if (record.line(0) != recordHeader)
    return std::nullopt;
  for (uint32_t line = 1; line < record.lineCount(); ++line)
    if (record.line(line).starts_with('/'))
      folders.push_back(normalPath(record.line(line)));
  return folders;
}

/// Returns whether the record listed `folder` before.
bool setRecorded(const std::string &folder, bool trusted) {
  makeFolders(configFolder());
  // Two editors may answer their prompts at once.
  Descriptor lock(::open(configFolder().c_str(), O_RDONLY | O_CLOEXEC));
  ::flock(lock.get(), LOCK_EX);
  auto folders = readRecord();
  if (!folders)
    throw std::runtime_error(
        fmt::format("{} does not start with `{}`", trustRecordPath(), recordHeader));
  bool listed = std::erase(*folders, folder) > 0;
  if (trusted)
    folders->push_back(folder);
  std::string record = fmt::format("{}\n", recordHeader);
  for (const std::string &entry : *folders)
    record += entry + '\n';
  if (listed != trusted)
    replaceFile(trustRecordPath(), record);
  return listed;
}

/// Whether another user put it in a folder that everyone may write, such as /tmp.
bool isPlanted(const std::string &path) {
  struct stat entry{}, folder{};
  return ::lstat(path.c_str(), &entry) == 0 && entry.st_uid != ::geteuid() && entry.st_uid != 0 &&
         ::stat(folderOf(path).c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) &&
         (folder.st_mode & S_IWOTH);
}

} // namespace

bool isTrusted(const std::string &path, const Settings &settings) {
  if (!path.starts_with('/') || path.find('\0') != std::string::npos)
    return false;
  if (settings.trustsEverything)
    return !isPlanted(path);
  std::vector<std::string> folders = recordedFolders();
  for (const std::string &folder : settings.trustedFolders)
    folders.push_back(realPath(folder));
  auto covered = [&](const std::string &real) {
    return std::ranges::any_of(folders, [&](const std::string &folder) {
      return !folder.empty() && !real.empty() && isWithin(real, folder);
    });
  };
  // A link to a trusted file takes its `%S` and its configs from where the link is.
  return covered(realPath(path)) && (isFolder(path) || covered(realPath(folderOf(path))));
}

std::string folderToTrust(const std::string &path) {
  std::string real = realPath(path);
  std::string home = realPath(environmentValue("HOME"));
  for (const std::string &folder : foldersAbove(real))
    if (folder != home && folder != "/" && exists(folder + "/.git"))
      return folder;
  std::string config = findSuiteConfig(real);
  return folderOf(config.empty() ? real : config);
}

void grantTrust(const std::string &folder) {
  std::string real = realPath(absolutePath(folder));
  if (!isFolder(real))
    throw std::runtime_error(fmt::format("{} is not a folder", folder));
  if (real.find_first_of("\r\n") != std::string::npos)
    throw std::runtime_error("a folder with a line break in its name cannot be trusted");
  setRecorded(real, true);
}

bool revokeTrust(const std::string &folder) {
  return setRecorded(realPath(absolutePath(folder)), false);
}

std::vector<std::string> recordedFolders() {
  return readRecord().value_or(std::vector<std::string>());
}

std::string trustRecordPath() { return configFolder() + "/trusted-folders"; }

} // namespace filecheck
