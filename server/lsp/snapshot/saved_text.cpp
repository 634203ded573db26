#include "server/lsp/snapshot/saved_text.h"

#include "server/run/system/files.h"
#include "server/run/system/limits.h"

namespace filecheck::lsp {

std::shared_ptr<const Text> savedText(const std::string &path) {
  return std::make_shared<Text>(tryReadFile(path, limits::testFile).value_or(""));
}

} // namespace filecheck::lsp
