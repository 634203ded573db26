#include "server/cli/reporter.h"

#include "core/model/wording.h"
#include "server/cli/console.h"
#include "server/cli/fix.h"
#include "server/run/system/files.h"
#include "server/run/system/printable.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <map>

namespace filecheck {
namespace {

constexpr std::string_view bold = "1", red = "1;31", green = "1;32", magenta = "1;35",
                           cyan = "1;36";
constexpr size_t excerptWidth = 160;
constexpr size_t maxShown = 50; ///< For each file.

bool continuesCharacter(char c) { return (c & 0xC0) == 0x80; }

/// Blanks as wide as `text`.
std::string paddingFor(std::string_view text, char fill) {
  std::string padding;
  for (char c : printable(text))
    if (!continuesCharacter(c))
      padding += c == '\t' ? '\t' : fill;
  return padding;
}

class TextReporter : public Reporter {
public:
  explicit TextReporter(bool withVerdicts) : withVerdicts_(withVerdicts) {}

  void add(const FileReport &file) override {
    ++verdicts_[file.report.verdict];
    ++files_;
    std::string text;
    if (file.fix)
      text = fmt::format("{} {} {}\n", painted(printable(file.name) + ':', bold),
                         painted("fixed:", green), printable(filecheck::describe(*file.fix)));
    size_t shown = 0;
    for (const Diagnostic &diagnostic : file.report.diagnostics) {
      ++severities_[diagnostic.severity];
      // Hints are for an editor's margin, and an expected failure is no news.
      bool quiet =
          diagnostic.severity == Severity::Hint ||
          (diagnostic.severity == Severity::Information && file.report.verdict == Verdict::Xfail);
      if (!quiet && ++shown <= maxShown)
        text += describe(diagnostic, file);
    }
    if (shown > maxShown)
      text += fmt::format("{}: {} more; --json lists them all\n", printable(file.name),
                          shown - maxShown);
    Verdict verdict = file.report.verdict;
    if (verdict == Verdict::Fail || verdict == Verdict::Xpass || verdict == Verdict::Unresolved)
      failures_ += fmt::format("  {}: {}\n", painted(nameOf(verdict), red), printable(file.name));
    print(text);
  }

  void finish() override {
    std::string parts;
    if (withVerdicts_) {
      constexpr std::array words{
          "passed",     "failed", "failed as expected", "passed unexpectedly", "unsupported",
          "unresolved", "not run"};
      for (auto [verdict, count] : verdicts_)
        parts += fmt::format("{}{} {}", parts.empty() ? ": " : ", ", count,
                             words[static_cast<size_t>(verdict)]);
      if (size_t warnings = severities_[Severity::Warning])
        parts += fmt::format("; {}", counted(warnings, "warning"));
    } else {
      parts = fmt::format(": {}, {}", counted(severities_[Severity::Error], "error"),
                          counted(severities_[Severity::Warning], "warning"));
    }
    if (withVerdicts_ && files_ > 1 && !failures_.empty())
      print('\n' + failures_);
    print(painted(counted(files_, withVerdicts_ ? "test" : "file") + parts, bold) + '\n');
  }

private:
  std::string painted(std::string_view text, std::string_view style) const {
    return colours_ ? fmt::format("{}{}m{}{}", "\x1b[", style, text, "\x1b[0m") : std::string(text);
  }

  std::string headline(std::string_view file, Position place, std::string_view kind,
                       std::string_view style, std::string_view message) const {
    return fmt::format(
        "{} {} {}",
        painted(fmt::format("{}:{}:{}:", printable(file), place.line + 1, place.column + 1), bold),
        painted(fmt::format("{}:", kind), style), printable(message));
  }

  std::string excerpt(const Text &text, Range range) const {
    std::string_view line = text.line(range.start.line);
    size_t begin = std::min<size_t>(range.start.column, line.size());
    size_t end = range.end.line == range.start.line ? std::max<size_t>(range.end.column, begin)
                                                    : line.size();
    size_t first =
        line.size() > excerptWidth && begin > excerptWidth / 2 ? begin - excerptWidth / 2 : 0;
    size_t last = std::min(first + excerptWidth, line.size());
    while (first > 0 && continuesCharacter(line[first]))
      --first;
    while (last < line.size() && continuesCharacter(line[last]))
      ++last;

    std::string number = fmt::format("{}", range.start.line + 1);
    number.insert(0, 5 - std::min<size_t>(number.size(), 5), ' ');
    std::string before =
        fmt::format("{}{}", first > 0 ? "..." : "", line.substr(first, begin - first));
    std::string marks = paddingFor(line.substr(begin, std::min(end, last) - begin), '~');
    marks.replace(0, 1, "^");
    return fmt::format("{} | {}{}{} | {}{}\n", number,
                       printable(fmt::format("{}{}", before, line.substr(begin, last - begin))),
                       last < line.size() ? "...\n" : "\n", std::string(number.size(), ' '),
                       paddingFor(before, ' '), painted(marks, green));
  }

  std::string describe(const Diagnostic &diagnostic, const FileReport &file) const {
    std::string_view message = diagnostic.message;
    std::string_view summary = message.substr(0, message.find('\n'));
    bool mild = diagnostic.severity > Severity::Warning;
    std::string text =
        headline(file.name, diagnostic.range.start, mild ? "remark" : nameOf(diagnostic.severity),
                 mild                                     ? cyan
                 : diagnostic.severity == Severity::Error ? red
                                                          : magenta,
                 summary);
    text += fmt::format(" [{}]\n{}", diagnostic.code, excerpt(*file.test.text, diagnostic.range));
    // A failure's second line quotes the output, which its notes show better.
    if (summary.size() < message.size() && diagnostic.outputNotes.empty()) {
      Text details(printable(message.substr(summary.size() + 1)));
      for (uint32_t line = 0; line < details.lineCount(); ++line)
        text += fmt::format("      > {}\n", details.line(line));
    }
    for (const auto &[location, note] : diagnostic.notes) {
      bool here = location.file.empty();
      text += headline(here ? file.name : location.file, location.range.start, "note", cyan, note) +
              '\n';
      text += here ? excerpt(*file.test.text, location.range) : "";
    }
    for (const auto &[location, note] : diagnostic.outputNotes) {
      const auto &output = file.joined.outputs[location.call].output;
      std::string name = fmt::format("<output of {}>", file.joined.calls[location.call].name);
      text += headline(name, location.range.start, "note", cyan, note) + '\n';
      text += output ? excerpt(output->original(), location.range) : "";
    }
    return text;
  }

  bool withVerdicts_;
  bool colours_ = isTerminal(stdout) && environmentValue("NO_COLOR").empty();
  size_t files_ = 0;
  std::map<Verdict, size_t> verdicts_;
  std::map<Severity, size_t> severities_;
  std::string failures_;
};

} // namespace

std::unique_ptr<Reporter> makeTextReporter(bool withVerdicts) {
  return std::make_unique<TextReporter>(withVerdicts);
}

} // namespace filecheck
