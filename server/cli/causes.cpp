#include "server/cli/causes.h"

#include "core/model/wording.h"
#include "core/text/characters.h"
#include "server/cli/console.h"
#include "server/run/system/printable.h"

#include <algorithm>
#include <fmt/format.h>
#include <iostream>
#include <utility>

namespace filecheck {
namespace {

using Row = CauseTable::Row;

constexpr size_t examplesKept = 100;
constexpr size_t examplesAtATime = 3;
constexpr size_t errorsForEachFile = 3;

bool isListed(const Row &row) { return !row.edits.empty() || row.left.size() > 1; }

std::string extentOf(const Row &row, std::string_view noun) {
  return fmt::format("{} in {}", counted(row.lines(), noun), counted(row.files.size(), "test"));
}

std::string describeEdit(const EditExample &example) {
  std::string text = fmt::format("    {}:{}\n", printable(example.file), example.line);
  for (auto [mark, bytes] : {std::pair('-', &example.before), {'+', &example.after}}) {
    Text lines(*bytes);
    for (uint32_t line = 0; line < lines.lineCount(); ++line)
      if (std::string_view code = trim(lines.line(line)); !code.empty())
        text += fmt::format("    {} {}\n", mark, printable(code));
  }
  return text;
}

std::string describeError(const EditExample &error) {
  return printable(fmt::format("    {}:{}: {}", error.file, error.line, error.before)) + '\n';
}

/// "3f9a1c changed  `nsw` is gone from `add`: 92 lines in 14 tests", and an example.
std::string describeRow(const Row &row) {
  std::string text = fmt::format("{} {:7}  {}: {}", row.cause.id(), nameOf(row.cause.kind),
                                 printable(row.cause.summary), extentOf(row, "line"));
  if (row.edits.empty())
    return text + "; no edit repairs them\n" + describeError(row.left.front());
  if (!row.left.empty())
    text += fmt::format("; no edit repairs {} of them", row.left.size());
  return text + '\n' + describeEdit(row.edits.front());
}

/// A change that a compiler's author meant shows in many lines. One that is alone may be a bug.
std::string describeRows(std::span<const Row *const> rows) {
  std::string text;
  bool isAlone = false;
  for (const Row *row : rows) {
    if (row->lines() == 1 && !std::exchange(isAlone, true) && row != rows.front())
      text += "\nThese fit no pattern, so a bug would be among them:\n";
    text += describeRow(*row);
  }
  return text;
}

} // namespace

void CauseTable::add(const FileReport &file) {
  auto rowOf = [&](const EditCause &cause) -> Row & {
    Row &row = rows_.try_emplace(cause, Row{cause}).first->second;
    row.files.insert(file.name);
    return row;
  };
  if (file.fix) {
    for (const auto &[cause, places] : file.fix->causes)
      for (std::vector<EditExample> &edits = rowOf(cause).edits; const EditExample &place : places)
        edits.push_back(edits.size() < examplesKept ? place : EditExample{place.file, place.line});
  }
  for (const EditExample &error : file.fix ? file.fix->errorsLeft : errorsOf(file)) {
    errors_.emplace_back(error, std::vector<EditCause>());
    if (auto causes = file.causesLeft.find(error.line); causes != file.causesLeft.end())
      for (const EditCause &cause : errors_.back().second = causes->second)
        rowOf(cause).left.push_back(error);
  }
}

std::vector<const Row *> CauseTable::rows() const {
  std::vector<const Row *> rows;
  for (const auto &[cause, row] : rows_)
    if (isListed(row))
      rows.push_back(&row);
  std::ranges::stable_sort(rows, std::greater(), &Row::lines);
  return rows;
}

Row CauseTable::unexplained() const {
  Row rest;
  auto hasRow = [&](const EditCause &cause) { return isListed(rows_.at(cause)); };
  for (const auto &[error, causes] : errors_) {
    if (causes.empty() || !std::ranges::all_of(causes, hasRow)) {
      rest.files.insert(error.file);
      rest.left.push_back(error);
    }
  }
  return rest;
}

std::string CauseTable::describeAll() const {
  std::string text = describeRows(rows());
  Row rest = unexplained();
  if (!rest.left.empty())
    text += fmt::format("{}These fit no pattern, and no edit repairs them: {}\n",
                        text.empty() ? "" : "\n", extentOf(rest, "error"));
  for (auto error = rest.left.begin(); error != rest.left.end();) {
    auto end = std::find_if(error, rest.left.end(),
                            [&](const EditExample &other) { return other.file != error->file; });
    for (size_t shown = 0; error != end && shown < errorsForEachFile; ++shown, ++error)
      text += describeError(*error);
    if (error != end)
      text += fmt::format("    {}: {} more\n", printable(error->file), end - error);
    error = end;
  }
  return text;
}

std::string CauseTable::describeLostClaims() const {
  std::vector<const Row *> lost = rows();
  std::erase_if(lost, [](const Row *row) { return row->cause.kind != EditClass::Changed; });
  return lost.empty() ? "" : "\nWhat the tests no longer claim:\n" + describeRows(lost);
}

CauseFilter askForCauses(const CauseTable &table) {
  CauseFilter accepted;
  std::vector<const Row *> rows = table.rows();
  std::erase_if(rows, [](const Row *row) { return row->edits.empty(); });
  for (size_t number = 0; const Row *row : rows) {
    print(fmt::format("\n({}/{}) {}", ++number, rows.size(), describeRow(*row)), stderr);
    size_t shown = 1;
    size_t examples = std::min(row->edits.size(), examplesKept);
    for (std::string answer; answer != "y" && answer != "n";) {
      print(fmt::format("Accept? y: yes, n: skip, {}q: skip the rest > ",
                        shown < examples ? "m: more examples, " : ""),
            stderr);
      if (!std::getline(std::cin, answer))
        return print("\n", stderr), accepted;
      answer = {toLower(trim(answer).empty() ? ' ' : trim(answer).front())};
      if (answer == "q")
        return accepted;
      if (answer == "y")
        accepted.names.insert(row->cause.id());
      for (size_t end = std::min(examples, shown + examplesAtATime); answer == "m" && shown < end;)
        print(describeEdit(row->edits[shown++]), stderr);
    }
  }
  return accepted;
}

} // namespace filecheck
