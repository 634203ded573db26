#include "core/script/file_history.h"

#include "core/script/paths.h"

#include <fmt/format.h>

namespace filecheck {

constexpr size_t longestPath = 1024;

std::string FileHistory::resolve(std::string_view word) const { return resolvePath(folder_, word); }

void FileHistory::record(const Stage &stage) {
  size_t program = invocationOf(stage).program;
  if (program == stage.words.size())
    return;
  std::string_view name = baseName(stage.words[program].text());
  std::vector<std::string> operands;
  bool leadingLines = false, fixesInPlace = false;
  for (const Word &word : std::span(stage.words).subspan(program + 1)) {
    leadingLines |= word.text() == "--leading-lines" || word.text() == "-leading-lines";
    fixesInPlace |= word.text().starts_with("-fixit") || (name == "sed" && word.text() == "-i");
    if (!word.text().starts_with('-'))
      operands.push_back(word.text());
  }

  if (name == "cd" && operands.size() == 1) {
    folder_ = resolve(operands[0]).substr(0, longestPath);
  } else if (name == "cp" && operands.size() == 2) {
    Source source = trace(operands[0]);
    copies_[resolve(fmt::format("{}/{}", operands[1], baseName(operands[0])))] = source;
    copies_[resolve(operands[1])] = source;
  } else if (name == "split-file" && operands.size() == 2) {
    splits_[resolve(operands[1])] = {trace(operands[0]).file, "", leadingLines};
  } else if (fixesInPlace) {
    for (const std::string &operand : operands)
      if (auto copy = copies_.find(resolve(operand)); copy != copies_.end())
        copy->second.rewritten = true;
  } else if (name == "sed" || name == "grep" || name == "cat") {
    recordFilter(stage, operands, name != "cat");
  }
}

void FileHistory::recordFilter(const Stage &stage, std::vector<std::string> inputs,
                               bool changesText) {
  for (const Redirection &redirection : stage.redirections)
    if (redirection.operation == "<")
      inputs.push_back(redirection.target.text());
  for (const Redirection &redirection : stage.redirections) {
    if (redirection.operation == ">" && !inputs.empty()) {
      Source source = trace(inputs.back());
      source.rewritten |= changesText;
      copies_[resolve(redirection.target.text())] = source;
    }
  }
}

FileHistory::Source FileHistory::trace(std::string_view word) const {
  std::string path = resolve(word);
  if (auto copy = copies_.find(path); copy != copies_.end())
    return copy->second;
  for (size_t slash = path.size(); slash > 0 && slash < longestPath && !splits_.empty();) {
    slash = path.rfind('/', slash - 1);
    if (auto split = splits_.find(path.substr(0, slash)); split != splits_.end()) {
      Source source = split->second;
      source.part = path.substr(slash + 1);
      return source;
    }
  }
  // `..` cannot be folded into a placeholder.
  return {word.starts_with(placeholder::folder) ? std::string(word) : path};
}

} // namespace filecheck
