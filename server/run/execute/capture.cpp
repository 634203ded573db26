#include "server/run/execute/capture.h"

#include "core/script/paths.h"
#include "core/syntax/flags.h"
#include "core/text/scanner.h"
#include "core/text/substrings.h"
#include "server/run/execute/real_filecheck.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace filecheck {
namespace {

constexpr int faultStatus = 2;

// A record is three files: NAME.input, NAME.checks, and last NAME.call, which holds the mode, the
// check file's path and the words, each ended by NUL. A call that cannot write its record takes the
// folder away, which needs neither space nor a descriptor.

/// Returns false once the input passes the limit.
bool copyInput(int from, const Descriptor &to, const std::string &path) {
  std::array<char, 1 << 16> buffer;
  for (size_t total = 0; total <= limits::commandOutput;) {
    ssize_t count = ::read(from, buffer.data(), buffer.size());
    if (count == 0)
      return true;
    if (count < 0 && errno != EINTR)
      throwSystemError("read", "the input");
    writeAll(to, {buffer.data(), static_cast<size_t>(std::max<ssize_t>(count, 0))}, path);
    total += std::max<ssize_t>(count, 0);
  }
  return false;
}

/// The files that a call names.
struct CallFiles {
  std::string checkFile, checkText;
  Descriptor input;
};

/// Bad flags are the matcher's to report, but a missing file is the command's fault.
CallFiles openFiles(const CommandLine &line) {
  CallFiles files;
  if (line.checkFile) {
    files.checkFile = absolutePath(line.checkFile->text);
    if (!line.error || exists(files.checkFile))
      files.checkText = readFile(files.checkFile, limits::testFile);
  }
  if (line.inputFile) {
    if (isFolder(line.inputFile->text))
      throw std::runtime_error(fmt::format("{} is a folder", line.inputFile->text));
    files.input = Descriptor(::open(line.inputFile->text.c_str(), O_RDONLY | O_CLOEXEC));
    if (!files.input)
      throwSystemError("read", line.inputFile->text);
  }
  return files;
}

/// Returns the recorded input, or nothing if it is too large.
Descriptor record(const std::string &name, char mode, const std::vector<std::string> &words,
                  const CallFiles &files) {
  writeFile(name + ".checks", files.checkText);
  std::string path = name + ".input";
  Descriptor input(::open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!input)
    throwSystemError("write", path);
  bool complete = copyInput(files.input ? files.input.get() : STDIN_FILENO, input, path);
  if (!complete)
    ::unlink(path.c_str());

  std::string call = fmt::format("{}{}{}{}", mode, '\0', files.checkFile, '\0');
  for (const std::string &word : words)
    call += word + '\0';
  replaceFile(name + ".call", call);
  return complete ? std::move(input) : Descriptor();
}

/// NAME.answer holds the dialect, and if the real program was asked, its path, status and messages.
void recordAnswer(const std::string &name, const RealFileCheck &real, bool decides,
                  std::span<const std::string> arguments, const Descriptor &input) {
  std::string answer = real.dialect;
  if (real.isAsked && decides) {
    auto [status, said] = real.ask(arguments, input);
    std::erase(said, '\0');
    answer += fmt::format("{0}{1}{0}{2}{0}{3}", '\0', real.path, status, said);
  }
  replaceFile(name + ".answer", answer);
}

void readAnswer(const std::string &name, CallRecord &record) {
  std::string answer = tryReadFile(name + ".answer", limits::megabyte).value_or("");
  std::vector<std::string_view> fields = split(answer, '\0');
  record.dialect = fields[0];
  if (fields.size() != 4)
    return;
  record.real = {std::string(fields[1]), decimal<uint32_t>(fields[2])};
  // What follows is the whole input again.
  std::string_view said = fields[3].substr(0, fields[3].find("\nInput file: "));
  record.real.message = said;
  std::string place = fmt::format("{}:", baseName(record.checkFile));
  if (size_t at = said.find(place); at != npos)
    record.real.line =
        decimal<uint32_t>(leading(said.substr(at + place.size()), isDigit)).value_or(0);
}

} // namespace

std::optional<int> captureCall(const std::string &program,
                               const std::vector<std::string> &arguments) {
  RealFileCheck real = RealFileCheck::replacedBy(program);
  std::string folder = environmentValue(capture_variable::folder);
  std::vector<std::string> words = splitOptions(environmentValue("FILECHECK_OPTS"));
  words.insert(words.end(), arguments.begin(), arguments.end());
  CommandLine line = parseCommandLine(words);
  // Checks that come from a pipe can be read only once.
  bool piped =
      line.checkFile && (line.checkFile->text == "-" || line.checkFile->text.starts_with("/dev/"));
  std::string setting = environmentValue(capture_variable::mode);
  auto mode = setting.empty() ? CaptureMode::Live : static_cast<CaptureMode>(setting[0]);
  if (!folder.empty() && !line.printsOnly && !piped && mode != CaptureMode::Unrecorded) {
    auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    std::optional<CallFiles> files;
    try {
      files = openFiles(line);
      constexpr int firstStage = 100000; // Names of one length sort as numbers.
      long stage = setting.empty() ? 0 : std::strtol(setting.c_str() + 1, nullptr, 10);
      std::string name = fmt::format("{}/{}-{}-{}", folder, firstStage + stage, now, ::getpid());
      Descriptor input = record(name, static_cast<char>(mode), words, *files);
      if (!input)
        return faultStatus;
      bool decides = mode == CaptureMode::Pass || mode == CaptureMode::Fail;
      recordAnswer(name, real, decides, arguments, input);
      if (decides)
        return mode == CaptureMode::Fail;
      ::lseek(input.get(), 0, SEEK_SET);
      ::dup2(input.get(), STDIN_FILENO);
    } catch (const std::runtime_error &error) {
      // `not` or XFAIL would take the machine's fault for the failure that it expects.
      bool isMachines = files || dynamic_cast<const ResourceError *>(&error);
      if (isMachines)
        std::rename(folder.c_str(), (folder + "-lost").c_str());
      if (isMachines || mode == CaptureMode::Pass || mode == CaptureMode::Fail) {
        std::fprintf(stderr, "FileCheck: %s\n", error.what());
        return faultStatus;
      }
    }
  }
  // The real one's messages may be what the test checks.
  if (!real.path.empty())
    real.become(arguments);
  return std::nullopt;
}

std::vector<CallRecord> collectRecords(const std::string &folder) {
  constexpr std::string_view suffix = ".call";
  std::vector<CallRecord> records;
  size_t total = 0;
  for (const std::string &entry : listFolder(folder)) {
    if (!entry.ends_with(suffix))
      continue;
    std::string name = fmt::format("{}/{}", folder, entry.substr(0, entry.size() - suffix.size()));
    std::string call = readFile(fmt::format("{}{}", name, suffix), limits::testFile);
    std::vector<std::string> fields;
    for (size_t at = 0; at < call.size(); at += fields.back().size() + 1)
      fields.emplace_back(call.c_str() + at);
    if (fields.size() < 2)
      continue;
    auto input = total > limits::runOutput ? std::nullopt
                                           : tryReadFile(name + ".input", limits::commandOutput);
    CallRecord &record = records.emplace_back();
    record.mode = static_cast<CaptureMode>(fields[0][0]);
    record.checkFile = fields[1];
    record.words.assign(fields.begin() + 2, fields.end());
    record.tooLarge = !input;
    readAnswer(name, record);
    if (input) {
      record.checkText = tryReadFile(name + ".checks", limits::testFile).value_or("");
      record.input = std::move(*input);
    }
    total += record.input.size() + record.checkText.size();
  }
  removeTree(folder);
  return records;
}

} // namespace filecheck
