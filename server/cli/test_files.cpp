#include "server/cli/test_files.h"

#include "server/run/system/files.h"

#include <fmt/format.h>
#include <set>
#include <sys/stat.h>

namespace filecheck {
namespace {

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

} // namespace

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

} // namespace filecheck
