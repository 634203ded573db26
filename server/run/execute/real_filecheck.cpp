#include "server/run/execute/real_filecheck.h"

#include "core/syntax/dialect.h"
#include "core/text/scanner.h"
#include "core/text/substrings.h"
#include "server/run/execute/capture.h"
#include "server/run/system/limits.h"
#include "server/run/system/process.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

namespace filecheck {
namespace {

constexpr size_t maxMessageBytes = 16 << 10;
constexpr int cannotRunStatus = 127;
constexpr int signalStatus = 128;

std::string noteOf(const std::string &link) { return link + ".real"; }

} // namespace

RealFileCheck RealFileCheck::identify(std::string path, std::string_view name,
                                      std::string_view version) {
  const CheckDialect *dialect = dialectOfVersion(version);
  if (!dialect && name != "FileCheck")
    dialect = &dialectOfProgram(name);
  // The releases that we have been compared with in full. A build from between two releases may
  // have changes of either.
  bool isAsked =
      !path.empty() && !containsAny(version, {"LLVM version 21.1.", "LLVM version 22.1."});
  return {std::move(path), std::string(dialect ? dialect->name : ""), isAsked};
}

void RealFileCheck::noteBeside(const std::string &link) const {
  writeFile(noteOf(link), fmt::format("{}{}{}{}{:d}", path, '\0', dialect, '\0', isAsked));
}

RealFileCheck RealFileCheck::replacedBy(const std::string &program) {
  std::string link = findProgram(program, environmentValue("PATH"));
  std::string note = tryReadFile(noteOf(link), limits::settingsFile).value_or("");
  std::vector<std::string_view> fields = split(note, '\0');
  if (fields.size() != 3)
    return {};
  return {std::string(fields[0]), std::string(fields[1]), fields[2] == "1"};
}

void RealFileCheck::become(std::span<const std::string> arguments) const {
  // It may be a script that looks for a FileCheck in turn, and must then find no stand-in.
  std::string searchPath = environmentValue("PATH"), others;
  for (std::string_view folder : split(searchPath, ':'))
    if (!exists(noteOf(fmt::format("{}/FileCheck", folder))))
      others += fmt::format("{}{}", others.empty() ? "" : ":", folder);
  ::setenv("PATH", others.c_str(), 1);
  ::unsetenv(capture_variable::folder);

  std::vector<std::string> words{path};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char *> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string &word) { return word.data(); });
  ::execv(path.c_str(), pointers.data());
}

// `Process` would give it a group of its own, which the end of the command does not reach.
std::pair<int, std::string> RealFileCheck::ask(std::span<const std::string> arguments,
                                               const Descriptor &input) const {
  Channel output = Channel::pipe();
  pid_t child = ::fork();
  if (child < 0)
    throwSystemError("start", path);
  if (child == 0) {
    ::lseek(input.get(), 0, SEEK_SET);
    ::dup2(input.get(), STDIN_FILENO);
    ::dup2(output.theirs.get(), STDOUT_FILENO);
    ::dup2(output.theirs.get(), STDERR_FILENO);
    become(arguments);
    std::_Exit(cannotRunStatus);
  }
  output.theirs = Descriptor();
  std::string said;
  std::array<char, 4096> buffer;
  for (ssize_t count = 0; (count = ::read(output.ours.get(), buffer.data(), buffer.size())) > 0;)
    if (said.size() < maxMessageBytes)
      said.append(buffer.data(), count);
  int status = 0;
  if (::waitpid(child, &status, 0) != child)
    throwSystemError("wait for", path);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : signalStatus + WTERMSIG(status), said};
}

} // namespace filecheck
