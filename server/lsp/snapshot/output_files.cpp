#include "server/lsp/snapshot/output_files.h"

#include "server/lsp/encoding/unicode.h"
#include "server/run/system/files.h"
#include "server/run/system/platform.h"

#include <cerrno>
#include <charconv>
#include <csignal>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace filecheck::lsp {
namespace {

/// The server's process id comes next.
constexpr std::string_view folderPrefix = "filecheck-output-";

std::string temporaryFolder() {
  std::string folder = environmentValue("TMPDIR");
  return realPath(folder.starts_with('/') && isFolder(folder) ? folder : "/tmp");
}

bool isOurs(const std::string &path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 && status.st_uid == getuid();
}

/// Zero if there is none.
template <typename Number> Number numberAt(std::string_view text, size_t offset) {
  Number number = 0;
  if (offset < text.size())
    std::from_chars(&text[offset], text.data() + text.size(), number);
  return number;
}

} // namespace

OutputFiles::OutputFiles(const std::string &testPath)
    : testName_(testPath.substr(testPath.rfind('/') + 1, 200)),
      folder_(
          fmt::format("{}/{}{}-{}", temporaryFolder(), folderPrefix, getpid(), randomNumber())) {}

OutputFiles::~OutputFiles() {
  if (hasFolder_)
    removeTree(folder_);
}

void OutputFiles::removeOrphans() {
  std::string parent = temporaryFolder();
  for (const std::string &name : listFolder(parent)) {
    pid_t owner = name.starts_with(folderPrefix) ? numberAt<pid_t>(name, folderPrefix.size()) : 0;
    std::string path = fmt::format("{}/{}", parent, name);
    if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH && isOurs(path))
      removeTree(path);
  }
}

std::optional<std::string> OutputFiles::update(std::span<const CallOutput> outputs) {
  std::lock_guard lock(mutex_);
  std::optional<std::string> fault;
  for (size_t call = 0; call < std::max(outputs.size(), written_.size()); ++call) {
    std::shared_ptr<const Output> former = call < written_.size() ? written_[call].lock() : nullptr;
    auto output = call < outputs.size() && outputs[call].output ? outputs[call].output : former;
    if (!output || (output == former && exists(pathOf(call))))
      continue;
    written_.resize(std::max(written_.size(), call + 1));
    written_[call] = output;
    try {
      write(pathOf(call), output->original().bytes());
    } catch (const std::runtime_error &error) {
      fault = fmt::format("the output cannot be shown: {}", error.what());
    }
  }
  return fault;
}

std::string OutputFiles::add(std::string_view suffix, std::string_view bytes) {
  std::lock_guard lock(mutex_);
  std::string path = fmt::format("{}/{}.{}", folder_, testName_, suffix);
  write(path, bytes);
  return path;
}

// An editor that watches the file must never see half of it.
void OutputFiles::write(const std::string &path, std::string_view bytes) {
  makeFolders(folder_);
  if (!isOurs(folder_))
    throw std::runtime_error(fmt::format("{} is another user's", folder_));
  hasFolder_ = true;
  std::string draft = folder_ + "/draft";
  try {
    writeFile(draft, displayable(bytes), S_IRUSR);
    if (std::rename(draft.c_str(), path.c_str()) != 0)
      throwSystemError("write", path);
  } catch (const std::runtime_error &) {
    unlink(draft.c_str());
    unlink(path.c_str());
    throw;
  }
}

std::string OutputFiles::pathOf(size_t call) const {
  return fmt::format("{}/{}.{}{}", folder_, testName_, call + 1, outputSuffix);
}

std::optional<size_t> OutputFiles::callAt(const std::string &path) const {
  auto number = numberAt<size_t>(path, folder_.size() + testName_.size() + 2);
  if (number == 0 || path != pathOf(number - 1))
    return std::nullopt;
  return number - 1;
}

} // namespace filecheck::lsp
