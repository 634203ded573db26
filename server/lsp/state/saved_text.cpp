#include "server/lsp/state/saved_text.h"

#include <filesystem>
#include <fstream>

namespace filecheck {

std::shared_ptr<const Text> savedText(const std::string &path) {
  std::error_code error;
  uintmax_t size = std::filesystem::file_size(path, error);
  if (error || size > maxDocumentBytes)
    return std::make_shared<Text>();
  std::string bytes(size, '\0');
  bytes.resize(std::ifstream(path).read(bytes.data(), std::ssize(bytes)).gcount());
  return std::make_shared<Text>(std::move(bytes));
}

} // namespace filecheck
