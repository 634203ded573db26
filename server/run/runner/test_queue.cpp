#include "server/run/runner/test_queue.h"

#include "server/run/runner/work_queue.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"
#include "server/run/system/log.h"

#include <fmt/format.h>
#include <map>
#include <set>
#include <sys/stat.h>
#include <utility>

namespace filecheck {
namespace {

/// Tests are read in batches, so that memory stays bounded.
constexpr size_t batchFiles = 2048;
constexpr size_t batchBytes = 128 * limits::megabyte;

void search(const std::string &folder, bool input, std::vector<TestFile> &files) {
  for (const std::string &name : listFolder(folder)) {
    std::string path = fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", name);
    struct stat status{};
    if (name.starts_with('.') || name.ends_with('~') || ::lstat(path.c_str(), &status) != 0)
      continue;
    if (S_ISDIR(status.st_mode) && name != "Output")
      search(path, input || name == "Inputs", files);
    else if (isFile(path))
      files.push_back({std::move(path), false, input});
  }
}

std::vector<TestFile> findTestFiles(std::span<const std::string> paths) {
  std::vector<TestFile> files;
  for (const std::string &path : paths) {
    if (isFolder(path))
      search(path, false, files);
    else
      files.push_back({path, true});
  }
  std::set<std::string> seen;
  std::erase_if(files,
                [&](const TestFile &file) { return !seen.insert(absolutePath(file.name)).second; });
  return files;
}

/// Keeps the first name that is no symbolic link, if there is one: `patch` would refuse a link.
void dropOtherNames(std::vector<TestFile> &files) {
  std::map<std::pair<dev_t, ino_t>, TestFile *> kept;
  for (bool links : {false, true})
    for (TestFile &file : files) {
      struct stat status{};
      if (::lstat(file.name.c_str(), &status) != 0 || S_ISLNK(status.st_mode) != links ||
          ::stat(file.name.c_str(), &status) != 0)
        continue;
      TestFile *first = kept.try_emplace({status.st_dev, status.st_ino}, &file).first->second;
      first->named |= file.named;
      first->input &= file.input;
      if (first != &file)
        file.name.clear();
    }
  std::erase_if(files, [](const TestFile &file) { return file.name.empty(); });
}

} // namespace

void TestQueue::drain(const std::function<void(size_t, size_t)> &onProgress) const {
  std::vector<TestFile> files = only ? *only : findTestFiles(paths);
  if (onceEach)
    dropOtherNames(files);
  WorkQueue workers(jobs, 0, std::bind_front(writeLog, LogLevel::Error));
  for (size_t unread = 0, done = 0, total = 0; unread < files.size();) {
    std::vector<Test> tests;
    std::vector<const TestFile *> origins;
    for (size_t bytes = 0; unread < files.size() && tests.size() < batchFiles && bytes < batchBytes;
         ++unread) {
      if (std::optional<Test> test = open(files[unread])) {
        bytes += tests.emplace_back(std::move(*test)).text->size();
        origins.push_back(&files[unread]);
      }
    }
    total += tests.size();

    std::mutex mutex;
    std::vector<Delivery> finished(tests.size());
    size_t delivered = 0;
    workers.forEach(tests.size(), jobs, [&](size_t at) {
      bool wanted = origins[at]->named || !runner || runner->isFoundByLit(tests[at]);
      Delivery delivery = wanted ? work(*origins[at], std::move(tests[at])) : [] {};
      std::scoped_lock lock(mutex);
      finished[at] = std::move(delivery);
      while (delivered < finished.size() && finished[delivered])
        std::exchange(finished[delivered++], {})();
      onProgress(++done, total + files.size() - unread);
    });
  }
}

} // namespace filecheck
