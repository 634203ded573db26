#include "core/features/prefixes/regrouping.h"

#include "core/edit/line_edits.h"
#include "core/edit/verifier.h"
#include "core/host/comments.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::regrouping {
namespace {

/// The columns of `--check-prefixes=A,B`, given those of `A,B`. Absent if it is spelled otherwise.
std::optional<Span> flagAround(std::string_view line, Span values) {
  std::string_view before = line.substr(0, values.begin);
  std::string_view after = line.substr(values.end);
  before = before.substr(0, before.find_last_not_of("= \t") + 1);
  size_t begin = before.find_last_of(" \t") + 1;
  if (!isOneOf(before.substr(begin),
               {"-check-prefix", "--check-prefix", "-check-prefixes", "--check-prefixes"}) ||
      (!after.empty() && !isBlank(after.front())))
    return std::nullopt;
  return Span{static_cast<uint32_t>(begin), values.end};
}

/// Each flag that names prefixes of a call.
std::optional<std::vector<Range>> prefixFlagsOf(const Text &text, const Call &call) {
  std::vector<Range> flags;
  uint32_t argument = FlagValue::implied;
  for (const FlagValue &prefix : call.flags().prefixes) {
    std::optional<Location> location = call.locate(prefix);
    if (!location || !location->file.empty())
      return std::nullopt;
    if (prefix.argument != argument)
      flags.push_back(location->range);
    else if (Position next{flags.back().end.line, flags.back().end.column + 1};
             location->range.start != next)
      return std::nullopt;
    flags.back().end = location->range.end;
    argument = prefix.argument;
  }
  for (Range &flag : flags) {
    auto whole = flagAround(text.line(flag.start.line), {flag.start.column, flag.end.column});
    if (!whole)
      return std::nullopt;
    flag = onLine(flag.start.line, *whole);
  }
  return flags;
}

/// Whether a call has the same patterns in the same order, under whichever prefixes.
bool readsTheSame(const Document &before, const Document &after, size_t call) {
  const CheckFile &old = before.checks(call);
  const CheckFile &now = after.checks(call);
  return now.problems.size() <= old.problems.size() &&
         std::ranges::equal(old.directives, now.directives, [&](auto &a, auto &b) {
           return a.kind == b.kind && a.count == b.count && a.pattern->text == b.pattern->text &&
                  a.pattern->pieces.size() == b.pattern->pieces.size() &&
                  (!contains(a.pattern->text, "@LINE") || old.lineNumber(a) == now.lineNumber(b));
         });
}

} // namespace

std::map<uint32_t, Row> rowsOf(const Document &document) {
  std::map<uint32_t, Row> rows;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    for (const Directive &directive : checks.directives) {
      auto [entry, isNew] =
          rows.try_emplace(directive.line, Row{&directive, checks.prefixOf(directive)});
      Row &row = entry->second;
      std::string_view line = document.text().line(directive.line);
      if (isNew)
        row.isMovable = isCommentLead(line.substr(0, directive.column)) &&
                        !contains(line.substr(0, directive.column), "/*") &&
                        !reachesBeyondChecks(line);
      row.isMovable &= row.prefix == checks.prefixOf(directive) && !directive.malformed;
      row.readers.insert(call);
    }
  }
  return rows;
}

std::string_view restOf(const Text &text, const Row &row) {
  return text.line(row.directive->line).substr(row.directive->column + row.prefix.size());
}

std::string withPrefix(const Text &text, const Row &row, std::string_view prefix,
                       bool keepsColumn) {
  const Directive &directive = *row.directive;
  std::string_view line = text.line(directive.line);
  std::string_view rest = restOf(text, row);
  std::string head = fmt::format("{}{}{}", line.substr(0, directive.column), prefix,
                                 rest.substr(0, rest.find(':') + 1));
  if (!keepsColumn || directive.patternColumn <= directive.headEnd + 1)
    return head.append(line.substr(directive.headEnd));
  head.resize(std::max<size_t>(head.size() + 1, directive.patternColumn), ' ');
  return head.append(line.substr(directive.patternColumn));
}

Regrouping::Regrouping(const Document &document) : document_(document), calls_(document.calls()) {
  for (size_t call = 0; call < calls_.size(); ++call)
    for (const FlagValue &prefix : calls_[call].flags().prefixes)
      enablers_[prefix.text].insert(call);
}

std::string_view Regrouping::widestWithin(const Calls &calls) const {
  std::string_view widest;
  size_t most = 0;
  for (const auto &[prefix, enablers] : enablers_)
    if (enablers.size() > most && std::ranges::includes(calls, enablers))
      widest = prefix, most = enablers.size();
  return widest;
}

void Regrouping::enable(const std::string &prefix, const Calls &calls) {
  for (size_t call : calls)
    if (enablers_[prefix].insert(call).second)
      calls_[call].commandLine.flags.prefixes.push_back({prefix, 0});
}

std::string Regrouping::unusedName(const std::string &stem) const {
  std::string name = stem;
  for (int count = 2;
       enablers_.contains(name) || containsWord(document_.text().bytes(), name, isWordCharacter);
       ++count)
    name = fmt::format("{}-{}", stem, count);
  return name;
}

bool Regrouping::rewriteFlags(size_t call, std::vector<TextEdit> &edits) const {
  const Call &old = document_.calls()[call];
  const Text &text = document_.text();
  const std::vector<FlagValue> &prefixes = calls_[call].flags().prefixes;
  if (prefixes == old.flags().prefixes)
    return true;
  // A DEFINE may spell the flags of several calls.
  auto sharesFlags = [&](const Call &other) {
    std::optional<Location> ours = old.locate(old.flags().prefixes.front());
    return &other != &old && (other.location == old.location ||
                              (ours && other.locate(other.flags().prefixes.front()) == ours));
  };
  if (!old.flagsComplete || !old.location.file.empty() ||
      std::ranges::any_of(document_.calls(), sharesFlags))
    return false;
  std::string flag = prefixes.size() == 1 ? "-check-prefix" : "-check-prefixes";
  for (const FlagValue &prefix : prefixes)
    flag += fmt::format("{}{}", &prefix == &prefixes.front() ? '=' : ',', prefix.text);

  if (old.flags().hasDefaultPrefix()) {
    Position end = old.location.range.end;
    end.column += text.line(end.line).substr(end.column).starts_with(" %s") ? 3 : 0;
    std::string_view after = text.line(end.line).substr(end.column);
    edits.push_back({{end, end}, " -" + flag});
    return contains(text.slice(old.location.range), "FileCheck") &&
           (after.empty() || isBlank(after.front()));
  }
  std::optional<std::vector<Range>> flags = prefixFlagsOf(text, old);
  if (!flags)
    return false;
  edits.push_back(
      {flags->front(), text.slice(flags->front()).starts_with("--") ? '-' + flag : flag});
  for (Range other : std::span(*flags).subspan(1))
    edits.push_back({{{other.start.line, other.start.column - 1}, other.end}});
  return true;
}

std::optional<std::vector<TextEdit>> Regrouping::finish(std::vector<TextEdit> edits,
                                                        const std::set<std::string_view> &vacated) {
  sortEdits(edits);
  Analysis unmatched = analyse(std::make_shared<Document>(document_), {});
  Trial moved(unmatched, edits, {}, calls_);
  for (size_t call = 0; call < calls_.size(); ++call) {
    const CheckFile &checks = moved.after.document->checks(call);
    auto isUnused = [&](const FlagValue &prefix) {
      return vacated.contains(prefix.text) &&
             std::ranges::none_of(checks.directives, [&](const Directive &directive) {
               return checks.prefixOf(directive) == prefix.text;
             });
    };
    if (!checks.flags.allowUnusedPrefixes)
      std::erase_if(calls_[call].commandLine.flags.prefixes, isUnused);
    if (!rewriteFlags(call, edits))
      return std::nullopt;
  }
  sortEdits(edits);
  Trial trial(unmatched, edits, {}, calls_);
  for (size_t call = 0; call < calls_.size(); ++call)
    if (!readsTheSame(document_, *trial.after.document, call))
      return std::nullopt;
  return trial.edits();
}

} // namespace filecheck::regrouping
