#include "core/script/paths.h"

#include "core/text/scanner.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {

std::string_view baseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string normalPath(std::string_view path) {
  std::string result;
  for (std::string_view name : split(path, '/')) {
    if (name == "..")
      result.erase(std::min(result.rfind('/'), result.size()));
    else if (!name.empty() && name != ".")
      result.append("/").append(name);
  }
  return result.empty() ? "/" : result;
}

std::string folderOf(std::string_view path) {
  size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string_view::npos ? "/" : std::string(path.substr(0, slash));
}

std::string resolvePath(std::string_view folder, std::string_view path) {
  return normalPath(path.starts_with('/') ? std::string(path) : fmt::format("{}/{}", folder, path));
}

bool isWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

std::vector<std::string> foldersAbove(std::string_view path) {
  std::vector<std::string> folders{folderOf(path)};
  while (folders.back() != "/")
    folders.push_back(folderOf(folders.back()));
  return folders;
}

} // namespace filecheck
