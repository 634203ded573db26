#include "server/cli/causes.h"

#include "core/model/wording.h"
#include "core/text/characters.h"
#include "server/cli/console.h"
#include "server/run/system/printable.h"

#include <algorithm>
#include <fmt/format.h>
#include <iostream>

namespace filecheck {
namespace {

using Row = CauseTable::Row;

constexpr size_t examplesKept = 100;
constexpr size_t examplesAtATime = 3;
constexpr size_t errorsForEachFile = 3;

void addPlace(Row &row, EditExample place, bool keepsText) {
  if (row.files.empty() || row.files.back() != place.file)
    row.files.push_back(place.file);
  row.places.push_back(keepsText ? std::move(place) : EditExample{place.file, place.line});
}

std::string extentOf(const Row &row, std::string_view noun) {
  return fmt::format("{} in {}", counted(row.places.size(), noun),
                     counted(row.files.size(), "test"));
}

/// A change that a compiler's author meant shows in many lines. One that is alone may be a bug.
std::string describeRows(std::span<const Row *const> rows) {
  std::string text;
  bool isAlone = false;
  for (const Row *row : rows) {
    if (row->places.size() == 1 && !std::exchange(isAlone, true) && row != rows.front())
      text += "\nThese fit no pattern, so a bug would be among them:\n";
    text += headline(*row) + describe(row->places.front());
  }
  return text;
}

} // namespace

void CauseTable::add(const FileReport &file) {
  if (file.fix) {
    for (const auto &[cause, places] : file.fix->causes) {
      Row &row = rows_.try_emplace(cause, Row{cause}).first->second;
      for (const EditExample &place : places)
        addPlace(row, place, row.places.size() < examplesKept);
    }
  }
  for (const EditExample &error : file.fix ? file.fix->errorsLeft : errorsOf(file))
    addPlace(unrepaired_, error, true);
}

std::vector<const Row *> CauseTable::rows() const {
  std::vector<const Row *> rows;
  rows.reserve(rows_.size());
  for (const auto &[cause, row] : rows_)
    rows.push_back(&row);
  std::ranges::stable_sort(rows, std::greater(), [](const Row *row) { return row->places.size(); });
  return rows;
}

std::string CauseTable::describeAll() const {
  std::string text = describeRows(rows());
  if (!unrepaired_.places.empty())
    text += fmt::format("{}No edit repairs these: {}\n", text.empty() ? "" : "\n",
                        extentOf(unrepaired_, "error"));
  for (auto error = unrepaired_.places.begin(); error != unrepaired_.places.end();) {
    auto end = std::find_if(error, unrepaired_.places.end(),
                            [&](const EditExample &other) { return other.file != error->file; });
    for (size_t shown = 0; error != end && shown < errorsForEachFile; ++shown, ++error)
      text +=
          printable(fmt::format("    {}:{}: {}", error->file, error->line, error->before)) + '\n';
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

std::string headline(const Row &row) {
  return fmt::format("{} {:7}  {}: {}\n", row.cause.id(), nameOf(row.cause.kind),
                     printable(row.cause.summary), extentOf(row, "line"));
}

std::string describe(const EditExample &example) {
  std::string text = fmt::format("    {}:{}\n", printable(example.file), example.line);
  for (auto [mark, bytes] : {std::pair('-', &example.before), {'+', &example.after}}) {
    Text lines(*bytes);
    for (uint32_t line = 0; line < lines.lineCount(); ++line)
      if (std::string_view code = trim(lines.line(line)); !code.empty())
        text += fmt::format("    {} {}\n", mark, printable(code));
  }
  return text;
}

CauseFilter askForCauses(const CauseTable &table) {
  CauseFilter accepted;
  std::vector<const Row *> rows = table.rows();
  for (size_t number = 0; const Row *row : rows) {
    print(fmt::format("\n({}/{}) {}{}", ++number, rows.size(), headline(*row),
                      describe(row->places.front())),
          stderr);
    size_t shown = 1;
    size_t examples = std::min(row->places.size(), examplesKept);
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
        print(describe(row->places[shown++]), stderr);
    }
  }
  return accepted;
}

} // namespace filecheck
