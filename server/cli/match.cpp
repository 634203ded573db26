#include "server/cli/commands.h"

#include "core/diagnose.h"
#include "core/match_report.h"
#include "core/syntax/check_file.h"
#include "server/cli/console.h"
#include "server/cli/reporter.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"
#include "server/run/system/printable.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdlib>

namespace filecheck {
namespace {

constexpr int refusedStatus = 2;

constexpr std::string_view usage =
    "Usage: filecheck-lsp match [--json] [--dialect=NAME] FLAGS CHECK_FILE\n\n"
    "Matches standard input, or --input-file, as FileCheck would. It takes FileCheck's flags and\n"
    "FILECHECK_OPTS, and exits with 0 on a match, 1 on a mismatch and 2 on a malformed check.\n\n"
    "  --json          Print each error and each match, with its captures\n"
    "  --dialect=NAME  Follow another FileCheck than 22: an LLVM version, python or python-0\n";

/// Unlike a test's files, these can be pipes.
std::string readArgument(const std::string &path) {
  if (path != "-" && isFile(path))
    return readFile(path, limits::commandOutput);
  std::FILE *stream = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  std::string bytes;
  constexpr size_t chunk = 1 << 16;
  while (stream && !std::feof(stream) && !std::ferror(stream) &&
         bytes.size() <= limits::commandOutput) {
    size_t size = bytes.size();
    bytes.resize(size + chunk);
    bytes.resize(size + std::fread(&bytes[size], 1, chunk, stream));
  }
  if (!stream || std::ferror(stream))
    throwSystemError("read", path);
  std::fclose(stream);
  if (bytes.size() > limits::commandOutput)
    throw std::runtime_error(fmt::format("cannot read {}: it is larger than the limit of {} MB",
                                         path, limits::commandOutput / limits::megabyte));
  return bytes;
}

void printMatchJson(const MatchReport &report) {
  using Json = nlohmann::ordered_json;
  Json json{{"errors", Json::array()}, {"matches", Json::array()}};
  for (const MatchReport::Error &error : report.errors)
    json["errors"].push_back({{"line", error.line}, {"message", error.message}});
  for (const MatchReport::Match &match : report.matches) {
    Json captures = Json::object();
    for (const MatchReport::Capture &capture : match.captures)
      captures[capture.name] = capture.value;
    json["matches"].push_back({{"line", match.line},
                               {"inputLine", match.inputLine},
                               {"text", match.text},
                               {"captures", std::move(captures)}});
  }
  print(json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

int refuse(bool json, std::string_view message, int status) {
  if (json)
    printMatchJson({status, {{0, std::string(message)}}});
  else
    complain(message);
  return status;
}

void printErrors(const Analysis &analysis, std::string_view checkFile) {
  for (const Diagnostic &diagnostic : findErrors(analysis)) {
    Position start = diagnostic.range.start;
    print(printable(fmt::format("{}:{}:{}: {}: {}\n", checkFile, start.line + 1, start.column + 1,
                                nameOf(diagnostic.severity), diagnostic.message)),
          stderr);
  }
}

int match(Call call, bool json) {
  std::string checkFile = call.commandLine.checkFile->text;
  std::string inputFile = call.commandLine.inputFile ? call.commandLine.inputFile->text : "-";
  auto document = std::make_shared<Document>(std::make_shared<Text>(readArgument(checkFile)),
                                             std::vector{std::move(call)});
  // FileCheck does not wait for its input when the checks are malformed.
  std::vector<CallOutput> outputs(1);
  if (!document->checks(0).refusal())
    outputs[0].output = std::make_shared<Output>(readArgument(inputFile));
  Analysis analysis = analyse(document, outputs);

  int status = analysis.results[0].status.value_or(refusedStatus);
  if (json)
    printMatchJson(reportOf(analysis));
  else if (status != 0 || !document->checks(0).problems.empty())
    printErrors(analysis, checkFile);
  // Freeing a large test's patterns one by one takes a tenth as long as matching them.
  std::fflush(stdout);
  std::_Exit(status);
}

} // namespace

int runMatch(std::vector<std::string> words) {
  bool json = std::erase(words, "--json") > 0;
  const CheckDialect *dialect = &fileCheck22;
  constexpr std::string_view dialectFlag = "--dialect=";
  if (auto word =
          std::ranges::find_if(words, [&](auto &word) { return word.starts_with(dialectFlag); });
      word != words.end()) {
    dialect = dialectNamed(word->substr(dialectFlag.size()));
    if (!dialect)
      return refuse(json, fmt::format("`{}` names no dialect; they are {}", *word, dialectNames()),
                    1);
    words.erase(word);
  }
  std::vector<std::string> options = splitOptions(environmentValue("FILECHECK_OPTS"));
  words.insert(words.begin(), options.begin(), options.end());

  Call call{.name = "this call",
            .commandLine = parseCommandLine(
                words, json ? PrintingFlags::Ignore : PrintingFlags::Check, *dialect),
            .flagsConfirmed = true};
  if (const auto &error = call.commandLine.error)
    return refuse(json, error->message, error->status);
  if (call.commandLine.printsOnly) {
    print(usage);
    return 0;
  }
  try {
    return match(std::move(call), json);
  } catch (const std::runtime_error &error) {
    return refuse(json, error.what(), refusedStatus);
  }
}

} // namespace filecheck
