// Reading, writing and finding files. Failures throw `std::runtime_error` with path and cause.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <vector>

namespace filecheck {

/// Owns a file descriptor.
class Descriptor {
public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor &&other) noexcept;
  Descriptor &operator=(Descriptor &&other) noexcept;
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

private:
  int number_;
};

/// The machine has no descriptor, process or memory to spare. It never passes for a missing file.
struct ResourceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws with the message of `errno`.
[[noreturn]] void throwSystemError(std::string_view action, std::string_view path);

/// Refuses what is not a regular file or is larger than `limit`.
std::string readFile(const std::string &path, size_t limit);
/// Throws only a `ResourceError`.
std::optional<std::string> tryReadFile(const std::string &path, size_t limit);

void writeAll(const Descriptor &file, std::string_view bytes, const std::string &path);
void writeFile(const std::string &path, std::string_view bytes, unsigned mode = 0600);

/// Readers see the old file or the new one, whatever happens. An existing file keeps its mode.
void replaceFile(const std::string &path, std::string_view bytes);

/// Makes the missing ones, for the user alone.
void makeFolders(const std::string &path);
/// Follows no link, and ignores failures.
void removeTree(const std::string &path);

/// Sorted names. Empty if the folder cannot be read. Throws only a `ResourceError`.
std::vector<std::string> listFolder(const std::string &path);

bool exists(const std::string &path);
bool isFile(const std::string &path);
bool isFolder(const std::string &path);
bool isExecutable(const std::string &path);

/// The absolute folders of a list like `PATH`.
std::vector<std::string> splitSearchPath(std::string_view list);
/// The program that a shell would start for `name`, or nothing. Each place that was looked at is
/// added to `tried`, as a program may yet appear there.
std::string findProgram(std::string_view name, std::string_view searchPath,
                        std::vector<std::string> *tried = nullptr);

std::string absolutePath(const std::string &path);
/// With the links resolved in as much of `path` as exists. Empty if they loop.
std::string realPath(const std::string &path);

/// Empty if it is not set.
std::string environmentValue(const char *name);

/// This program's own, below `XDG_CACHE_HOME` and `XDG_CONFIG_HOME`. They may not exist yet.
std::string cacheFolder();
std::string configFolder();
/// The system's, with its links resolved.
std::string temporaryFolder();

} // namespace filecheck
