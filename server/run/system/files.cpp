#include "server/run/system/files.h"

#include "core/script/paths.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace filecheck {
namespace {

namespace fs = std::filesystem;

std::string userFolder(const char *variable, std::string_view belowHome) {
  std::string base = environmentValue(variable);
  if (!base.starts_with('/')) {
    std::string home = environmentValue("HOME");
    base = fmt::format("{}/{}", home.starts_with('/') ? home : "/nonexistent", belowHome);
  }
  return normalPath(base + "/filecheck-lsp");
}

bool isShortage(int error) {
  return error == EMFILE || error == ENFILE || error == ENOMEM || error == EAGAIN;
}

std::vector<std::string> entriesOf(const std::string &folder, std::error_code &error) {
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
    names.emplace_back(baseName(entry->path().native()));
  return names;
}

unsigned typeOf(const std::string &path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? status.st_mode & S_IFMT : 0;
}

} // namespace

Descriptor::Descriptor(Descriptor &&other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor &Descriptor::operator=(Descriptor &&other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0)
    ::close(number_);
}

void throwSystemError(std::string_view action, std::string_view path) {
  int error = errno;
  std::string message =
      fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(error));
  if (isShortage(error))
    throw ResourceError(message);
  throw std::runtime_error(message);
}

std::string readFile(const std::string &path, size_t limit) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0)
    throwSystemError("read", path);
  if (!S_ISREG(status.st_mode))
    throw std::runtime_error(fmt::format("cannot read {}: it is not a regular file", path));
  if (static_cast<size_t>(status.st_size) > limit)
    throw std::runtime_error(fmt::format("cannot read {}: it is larger than the limit of {} MB",
                                         path, limit / limits::megabyte));
  std::string bytes(status.st_size, '\0');
  for (size_t done = 0; done < bytes.size();) {
    ssize_t count = ::read(file.get(), &bytes[done], bytes.size() - done);
    if (count < 0 && errno != EINTR)
      throwSystemError("read", path);
    if (count == 0)
      bytes.resize(done);
    done += std::max<ssize_t>(count, 0);
  }
  return bytes;
}

std::optional<std::string> tryReadFile(const std::string &path, size_t limit) {
  try {
    return isFile(path) ? std::optional(readFile(path, limit)) : std::nullopt;
  } catch (const ResourceError &) {
    throw;
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

void writeAll(const Descriptor &file, std::string_view bytes, const std::string &path) {
  while (!bytes.empty()) {
    ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR)
      throwSystemError("write", path);
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

void writeFile(const std::string &path, std::string_view bytes, unsigned mode) {
  Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, mode));
  if (!file)
    throwSystemError("write", path);
  writeAll(file, bytes, path);
}

void replaceFile(const std::string &path, std::string_view bytes) {
  std::string target = realPath(path);
  std::string draft = folderOf(target) + "/.draft-XXXXXX";
  Descriptor file(::mkostemp(draft.data(), O_CLOEXEC));
  if (!file)
    throwSystemError("write", path);
  try {
    writeAll(file, bytes, path);
    struct stat old{};
    if (::stat(target.c_str(), &old) == 0 && ::fchmod(file.get(), old.st_mode & 07777) != 0)
      throwSystemError("keep the mode of", path);
    if (::rename(draft.c_str(), target.c_str()) != 0)
      throwSystemError("replace", path);
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

void makeFolders(const std::string &path) {
  if (isFolder(path))
    return;
  if (path != "/")
    makeFolders(folderOf(path));
  if (::mkdir(path.c_str(), 0700) != 0 && !isFolder(path))
    throwSystemError("make the folder", path);
}

void removeTree(const std::string &path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (!error || !fs::is_directory(fs::symlink_status(path, error)))
    return;
  // A test may leave behind a folder that it made read-only.
  ::chmod(path.c_str(), 0700);
  for (const std::string &name : entriesOf(path, error))
    removeTree(fmt::format("{}/{}", path, name));
  fs::remove(path, error);
}

std::vector<std::string> listFolder(const std::string &path) {
  std::error_code error;
  std::vector<std::string> names = entriesOf(path, error);
  if (isShortage(error.value()))
    throw ResourceError(fmt::format("cannot list {}: {}", path, error.message()));
  std::ranges::sort(names);
  return names;
}

bool exists(const std::string &path) { return typeOf(path) != 0; }
bool isFile(const std::string &path) { return typeOf(path) == S_IFREG; }
bool isFolder(const std::string &path) { return typeOf(path) == S_IFDIR; }
bool isExecutable(const std::string &path) {
  return isFile(path) && ::access(path.c_str(), X_OK) == 0;
}

std::vector<std::string> splitSearchPath(std::string_view list) {
  std::vector<std::string> folders;
  for (size_t begin = 0; begin < list.size();) {
    size_t end = std::min(list.find(':', begin), list.size());
    if (list[begin] == '/')
      folders.emplace_back(list.substr(begin, end - begin));
    begin = end + 1;
  }
  return folders;
}

std::string findProgram(std::string_view name, std::string_view searchPath,
                        std::vector<std::string> *tried) {
  std::vector<std::string> places;
  if (name.starts_with('/'))
    places.emplace_back(name);
  else if (name.find('/') == name.npos)
    for (const std::string &folder : splitSearchPath(searchPath))
      places.push_back(fmt::format("{}/{}", folder, name));
  for (const std::string &place : places) {
    if (tried)
      tried->push_back(place);
    if (isExecutable(place))
      return place;
  }
  return {};
}

std::string absolutePath(const std::string &path) {
  return normalPath(fs::absolute(path.empty() ? "." : path).native());
}

std::string realPath(const std::string &path) {
  std::error_code error;
  return fs::weakly_canonical(path, error);
}

std::string environmentValue(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

std::string cacheFolder() { return userFolder("XDG_CACHE_HOME", ".cache"); }
std::string configFolder() { return userFolder("XDG_CONFIG_HOME", ".config"); }

std::string temporaryFolder() {
  std::error_code error;
  fs::path folder = fs::temp_directory_path(error);
  return realPath(error ? "/tmp" : absolutePath(folder));
}

} // namespace filecheck
