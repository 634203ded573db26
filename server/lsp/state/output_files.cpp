#include "server/lsp/state/output_files.h"

#include "server/lsp/rpc/log.h"

#include <charconv>
#include <filesystem>
#include <fstream>
#include <random>
#include <sys/stat.h>

namespace filecheck {

namespace fs = std::filesystem;

OutputFiles::OutputFiles(const std::string &testPath)
    : testName_(fs::path(testPath).filename().string().substr(0, 200)) {
  std::error_code error;
  fs::path parent = fs::weakly_canonical(fs::temp_directory_path(error), error);
  std::random_device random;
  folder_ = parent / concat("filecheck-output-", random(), random());
}

OutputFiles::~OutputFiles() {
  std::error_code error;
  if (!written_.empty())
    fs::remove_all(folder_, error);
}

void OutputFiles::update(std::span<const CallOutput> outputs) {
  std::lock_guard lock(mutex_);
  for (size_t call = 0; call < outputs.size(); ++call) {
    const std::shared_ptr<const Output> &output = outputs[call].output;
    if (!output || (call < written_.size() && written_[call].lock() == output))
      continue;
    if (written_.empty() && mkdir(folder_.c_str(), S_IRWXU) != 0)
      return;
    written_.resize(std::max(written_.size(), call + 1));
    written_[call] = output;
    write(call, *output);
  }
}

// An editor that watches the file must never see half of it.
void OutputFiles::write(size_t call, const Output &output) const {
  std::string draft = folder_ + "/draft";
  std::ofstream file(draft);
  file << displayable(output.original().bytes());
  file.close();
  std::error_code error;
  fs::permissions(draft, fs::perms::owner_read, error);
  if (file)
    fs::rename(draft, pathOf(call), error);
  if (!file || error) {
    logLine("cannot write ", pathOf(call));
    fs::remove(draft, error);
    fs::remove(pathOf(call), error);
  }
}

std::string OutputFiles::pathOf(size_t call) const {
  return concat(folder_, '/', testName_, '.', call + 1, outputSuffix);
}

std::optional<size_t> OutputFiles::callAt(const std::string &path) const {
  size_t start = folder_.size() + testName_.size() + 2;
  size_t number = 0;
  if (path.size() > start)
    std::from_chars(&path[start], path.data() + path.size(), number);
  if (number == 0 || path != pathOf(number - 1))
    return std::nullopt;
  return number - 1;
}

} // namespace filecheck
