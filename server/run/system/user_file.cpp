// The new text goes into a draft beside the file, which is then renamed over it, so that even a
// crash leaves one whole text or the other. A draft cannot take the place of a file that has hard
// links, or whose owner we cannot give it. Such a file is overwritten, with the draft as a spare.
#include "server/run/system/user_file.h"

#include "core/script/paths.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <fmt/format.h>
#include <mutex>
#include <unistd.h>

namespace filecheck {
namespace {

/// Puts off the signals that would end the program. Blocking them would leave them to other
/// threads.
class DeferredSignals {
public:
  DeferredSignals() {
    struct sigaction note{};
    // A write past the limit on file size fails too, and that says more than the signal.
    note.sa_handler = [](int number) { caught = number == SIGXFSZ ? caught.load() : number; };
    note.sa_flags = SA_RESTART;
    for (size_t at = 0; at < numbers.size(); ++at)
      ::sigaction(numbers[at], &note, &former_[at]);
  }
  ~DeferredSignals() {
    for (size_t at = 0; at < numbers.size(); ++at)
      ::sigaction(numbers[at], &former_[at], nullptr);
    if (int number = caught.exchange(0))
      ::raise(number);
  }

private:
  static constexpr std::array numbers{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};
  static inline std::atomic<int> caught;
  static inline std::mutex mutex;

  std::scoped_lock<std::mutex> lock_{mutex};
  std::array<struct sigaction, numbers.size()> former_{};
};

void overwrite(const Descriptor &file, std::string_view bytes, const std::string &path) {
  ::lseek(file.get(), 0, SEEK_SET);
  writeAll(file, bytes, path);
  if (::ftruncate(file.get(), static_cast<off_t>(bytes.size())) != 0 || ::fsync(file.get()) != 0)
    throwSystemError("write", path);
}

} // namespace

void saveUserFile(const std::string &path, std::string_view before, std::string_view after) {
  DeferredSignals deferred;
  std::string target = realPath(path);
  struct stat status{};
  // The system would let root write it, and anyone rename a draft over it.
  if (::stat(target.c_str(), &status) == 0 && (status.st_mode & 0222) == 0)
    throw std::runtime_error(fmt::format("cannot write {}: it is read-only", path));
  Descriptor file(::open(target.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file)
    throwSystemError("write", path);
  if (readFile(target, limits::testFile) != before)
    throw std::runtime_error(
        fmt::format("{}: not fixed, as it changed while it was checked", path));

  std::string draftPath = folderOf(target) + "/.draft-XXXXXX";
  Descriptor draft(::mkostemp(draftPath.data(), O_CLOEXEC));
  if (!draft)
    throwSystemError("write beside", path);
  bool overwriting = false;
  try {
    overwrite(draft, after, path);
    if (status.st_nlink == 1 && ::fchown(draft.get(), status.st_uid, status.st_gid) == 0 &&
        ::fchmod(draft.get(), status.st_mode & 07777) == 0 &&
        ::rename(draftPath.c_str(), target.c_str()) == 0)
      return;
    overwriting = true;
    overwrite(file, after, path);
  } catch (const std::runtime_error &) {
    if (overwriting)
      overwrite(file, before, fmt::format("{} back (its new text is in {})", path, draftPath));
    ::unlink(draftPath.c_str());
    throw;
  }
  ::unlink(draftPath.c_str());
}

} // namespace filecheck
