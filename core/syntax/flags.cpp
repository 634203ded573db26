#include "core/syntax/flags.h"

#include "core/text/characters.h"
#include "core/text/scanner.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <set>
#include <utility>

namespace filecheck {
namespace {

using namespace std::string_view_literals;

constexpr int usageStatus = 1;
constexpr int requestStatus = 2;

constexpr std::array<std::pair<std::string_view, bool Flags::*>, 7> switches{{
    {"strict-whitespace", &Flags::strictWhitespace},
    {"match-full-lines", &Flags::matchFullLines},
    {"ignore-case", &Flags::ignoreCase},
    {"enable-var-scope", &Flags::enableVarScope},
    {"allow-empty", &Flags::allowEmpty},
    {"allow-unused-prefixes", &Flags::allowUnusedPrefixes},
    {"allow-deprecated-dag-overlap", &Flags::allowDagOverlap},
}};

// These change only what FileCheck prints. The longer names belong to every LLVM tool.
constexpr std::array printingSwitches{"v"sv,
                                      "vv"sv,
                                      "color"sv,
                                      "stats"sv,
                                      "stats-json"sv,
                                      "disable-symbolication"sv,
                                      "print-options"sv,
                                      "print-all-options"sv};
constexpr std::array printingOptions{"dump-input"sv, "dump-input-context"sv, "dump-input-filter"sv,
                                     "crash-diagnostics-dir"sv, "rng-seed"sv};
constexpr std::array checkingOptions{"check-prefix"sv, "check-prefixes"sv, "comment-prefixes"sv,
                                     "implicit-check-not"sv, "input-file"sv};
constexpr std::array helpSwitches{"h"sv,         "help"sv,   "help-hidden"sv, "help-list-hidden"sv,
                                  "help-list"sv, "version"sv};

bool isOneOf(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool isValidPrintingValue(std::string_view name, std::string_view value) {
  if (name == "dump-input")
    return isOneOf(value, std::array{"help"sv, "always"sv, "fail"sv, "never"sv});
  if (name == "dump-input-filter")
    return isOneOf(value, std::array{"all"sv, "annotation-full"sv, "annotation"sv, "error"sv});
  if (name != "dump-input-context")
    return true;
  bool hex = value.starts_with("0x");
  value.remove_prefix(hex ? 2 : 0);
  return !value.empty() && value.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "0123456789") ==
                               std::string_view::npos;
}

FlagValue tail(const FlagValue &value, size_t offset, size_t size = std::string::npos) {
  return {value.text.substr(offset, size), value.argument,
          value.offset + static_cast<uint32_t>(offset)};
}

void appendCommaSeparated(const FlagValue &list, std::vector<FlagValue> &values) {
  for (std::string_view field : split(list.text, ','))
    values.push_back(tail(list, field.data() - list.text.data(), field.size()));
}

class CommandLineReader {
public:
  CommandLineReader(std::span<const std::string> words, PrintingFlags printing,
                    const CheckDialect &dialect)
      : words_(words), printing_(printing), dialect_(dialect) {}

  CommandLine read() {
    bool flagsEnded = false;
    while (next_ < words_.size()) {
      FlagValue word = take();
      if (flagsEnded || word.text.size() < 2 || word.text[0] != '-')
        readCheckFile(word);
      else if (word.text == "--")
        flagsEnded = true;
      else
        readFlag(word);
    }
    if (!prefixes_.empty())
      result_.flags.prefixes = std::move(prefixes_);
    if (!commentPrefixes_.empty())
      result_.flags.commentPrefixes = std::move(commentPrefixes_);
    if (!result_.checkFile && !result_.printsOnly)
      fail("no check file is named", requestStatus, {});
    applyDialect();
    validatePrefixes();
    return std::move(result_);
  }

private:
  FlagValue take() {
    uint32_t index = next_++;
    return {words_[index], index};
  }

  void applyDialect() {
    Flags &flags = result_.flags;
    flags.dialect = &dialect_;
    flags.allowUnusedPrefixes |= dialect_.allowsUnusedPrefixes;
    flags.allowDagOverlap |= dialect_.overlapsDags;
    flags.enableVarScope &= !dialect_.isPython; // It takes the flag, and drops nothing.
    if (!dialect_.hasComments)
      flags.commentPrefixes.clear();
  }

  void fail(std::string message, int status, const FlagValue &culprit) {
    if (!result_.error)
      result_.error = FlagError{std::move(message), status, culprit};
  }

  void readCheckFile(const FlagValue &word) {
    if (result_.checkFile)
      fail(fmt::format("`{}` would be a second check file", word.text), usageStatus, word);
    else
      result_.checkFile = word;
  }

  void readFlag(const FlagValue &word) {
    size_t nameBegin = word.text[1] == '-' ? 2 : 1;
    size_t equals = word.text.find('=');
    std::string_view name = std::string_view(word.text).substr(0, equals).substr(nameBegin);
    std::optional<FlagValue> value;
    if (equals != std::string::npos)
      value = tail(word, equals + 1);

    auto known = std::ranges::find(switches, name, &decltype(switches)::value_type::first);
    if (known != switches.end()) {
      result_.flags.*known->second = readBoolean(name, value);
    } else if (isOneOf(name, printingSwitches) ||
               (dialect_.isPython && name == "reject-empty-vars")) {
      readBoolean(name, value);
    } else if (isOneOf(name, helpSwitches)) {
      result_.printsOnly = true;
    } else if (isOneOf(name, checkingOptions) || isOneOf(name, printingOptions)) {
      if (value || next_ < words_.size())
        readOption(name, value ? *value : take());
      else
        fail(fmt::format("`{}` needs a value", word.text), usageStatus, word);
    } else if (name.starts_with('D') && word.text.size() > nameBegin + 1) {
      result_.flags.definitions.push_back(tail(word, nameBegin + 1));
    } else {
      fail(fmt::format("FileCheck has no flag `{}`", word.text), usageStatus, word);
    }
  }

  bool readBoolean(std::string_view name, const std::optional<FlagValue> &value) {
    if (!value || isOneOf(value->text, std::array{""sv, "true"sv, "True"sv, "TRUE"sv, "1"sv}))
      return true;
    if (!isOneOf(value->text, std::array{"false"sv, "False"sv, "FALSE"sv, "0"sv}))
      fail(fmt::format("`--{}` takes `true` or `false`", name), usageStatus, *value);
    return false;
  }

  void readOption(std::string_view name, const FlagValue &value) {
    if (name == "check-prefix" && !dialect_.splitsCheckPrefix)
      prefixes_.push_back(value);
    else if (name.starts_with("check-prefix"))
      appendCommaSeparated(value, prefixes_);
    else if (name == "comment-prefixes")
      appendCommaSeparated(value, commentPrefixes_);
    else if (name == "implicit-check-not")
      result_.flags.implicitNots.push_back(value);
    else if (name == "input-file")
      result_.inputFile = value.text == "-" ? std::nullopt : std::optional(value);
    else if (printing_ == PrintingFlags::Check)
      checkPrintingOption(name, value);
  }

  void checkPrintingOption(std::string_view name, const FlagValue &value) {
    if (!isValidPrintingValue(name, value.text))
      fail(fmt::format("`--{}` does not take `{}`", name, value.text), usageStatus, value);
    else if (name == "dump-input" && value.text == "help")
      result_.printsOnly = true;
  }

  void validatePrefixes() {
    std::set<std::string_view> seen;
    for (const auto *list : {&result_.flags.prefixes, &result_.flags.commentPrefixes}) {
      for (const FlagValue &prefix : *list) {
        if (prefix.text.empty())
          fail("a prefix cannot be empty", requestStatus, prefix);
        else if (!isValidPrefix(prefix.text))
          fail(fmt::format("prefix `{}` may hold only letters, digits, `-` and `_`{}", prefix.text,
                           prefix.text.find(',') == std::string::npos
                               ? ""
                               : "; a list needs `--check-prefixes`"),
               requestStatus, prefix);
        else if (!seen.insert(prefix.text).second)
          fail(fmt::format("prefix `{}` is given twice", prefix.text), requestStatus, prefix);
      }
    }
  }

  std::span<const std::string> words_;
  PrintingFlags printing_;
  const CheckDialect &dialect_;
  uint32_t next_ = 0;
  std::vector<FlagValue> prefixes_;
  std::vector<FlagValue> commentPrefixes_;
  CommandLine result_;
};

} // namespace

bool Flags::enables(std::string_view prefix) const {
  return std::ranges::find(prefixes, prefix, &FlagValue::text) != prefixes.end();
}

CommandLine parseCommandLine(std::span<const std::string> words, PrintingFlags printing,
                             const CheckDialect &dialect) {
  return CommandLineReader(words, printing, dialect).read();
}

std::vector<std::string> splitOptions(std::string_view options) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (size_t at = 0; at < options.size(); ++at) {
    char c = options[at];
    if (c == '\\' && at + 1 < options.size())
      words.back() += options[++at];
    else if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
    else if (!quote && (isBlank(c) || c == '\n' || c == '\r'))
      words.emplace_back();
    else
      words.back() += c;
  }
  std::erase(words, "");
  return words;
}

bool isValidPrefix(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, isPrefixCharacter);
}

} // namespace filecheck
