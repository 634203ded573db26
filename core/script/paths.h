// Absolute paths as text. Nothing here looks at a disk.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace filecheck {

std::string_view baseName(std::string_view path);
std::string folderOf(std::string_view path);

/// Without `.`, `..` and doubled slashes.
std::string normalPath(std::string_view path);

/// `path` as seen from `folder`, made normal.
std::string resolvePath(std::string_view folder, std::string_view path);

/// Whether `path` is `folder` or lies below it. Both are normal.
bool isWithin(std::string_view path, std::string_view folder);

/// From the folder of `path` up to the root.
std::vector<std::string> foldersAbove(std::string_view path);

} // namespace filecheck
